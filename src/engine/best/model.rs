//! A game as numbers: nodes, a row for each choice at a node, and a move for each place where a row can lead.

use std::ops::Range;
use std::sync::Arc;

/// The node before the game. Its one row leads to the starting states.
pub const START: usize = 0;

/// Where the table of chances has a lone 1.
pub const CERTAIN: u32 = 0;

/// The policy, the evaluation and the search for components take about so much for each node.
const SOLVING_BYTES: usize = 44;

/// Who picks a node's row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    /// Player 0, who wants the value high.
    Max,
    /// Player 1, who wants it low.
    Min,
    /// No one. The node has one row, which is the luck before a choice, or else it is a leaf and has none.
    Chance,
}

impl Owner {
    /// What to multiply a value by, so that more is better.
    #[inline]
    pub fn sign(self) -> f64 {
        if self == Owner::Min { -1.0 } else { 1.0 }
    }
}

/// What a row scores. Only the mean matters to best play, so the moves needn't each carry a score.
#[derive(Clone, Copy, Default)]
pub struct Reward {
    pub mean: f64,
    /// The mean with losses counted as wins.
    pub size: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Row {
    pub first_move: u32,
    /// Where its chances begin. Rows that throw the same dice share them.
    pub first_chance: u32,
    /// 0 if it never scores.
    pub reward: u32,
}

/// What rows point into. A part of a model shares these with the whole.
pub struct Tables {
    pub chances: Vec<f64>,
    pub rewards: Vec<Reward>,
    pub scores_up: bool,
    pub scores_down: bool,
}

/// The shape of a game's graph.
pub struct Layout {
    pub owners: Vec<Owner>,
    /// Where each node's rows begin, and then where the last node's end.
    pub first_row: Vec<u32>,
    /// One more than there are, to say where the last one's moves end.
    pub rows: Vec<Row>,
    pub targets: Vec<u32>,
}

impl Layout {
    pub fn with_capacity(nodes: usize, rows: usize, moves: usize) -> Layout {
        let mut layout = Layout {
            owners: Vec::with_capacity(nodes),
            first_row: Vec::with_capacity(nodes + 1),
            rows: Vec::with_capacity(rows + 1),
            targets: Vec::with_capacity(moves),
        };
        layout.first_row.push(0);
        layout.rows.push(Row::default());
        layout
    }

    /// Makes a row of the targets that have been pushed since the last one.
    #[inline(always)]
    pub fn end_row(&mut self, first_chance: u32, reward: u32) {
        if let Some(row) = self.rows.last_mut() {
            (row.first_chance, row.reward) = (first_chance, reward);
        }
        self.rows.push(Row { first_move: self.targets.len() as u32, first_chance: CERTAIN, reward: 0 });
    }

    /// Adds a row for each target, which leads there for certain and scores nothing.
    #[inline]
    pub fn add_sure_rows(&mut self, targets: &[u32]) {
        let ends = self.targets.len() + 1..self.targets.len() + 1 + targets.len();
        self.rows.extend(ends.map(|end| Row { first_move: end as u32, first_chance: CERTAIN, reward: 0 }));
        self.targets.extend_from_slice(targets);
    }

    /// Makes a node of the rows that have been ended since the last one.
    #[inline]
    pub fn end_node(&mut self, owner: Owner) {
        self.owners.push(owner);
        self.first_row.push(self.rows.len() as u32 - 1);
    }

    /// With what solving it takes.
    pub fn bytes(&self) -> usize {
        (5 + SOLVING_BYTES) * self.owners.len() + size_of::<Row>() * self.rows.len() + 4 * self.targets.len()
    }
}

impl Tables {
    pub fn bytes(&self) -> usize {
        8 * self.chances.len() + size_of::<Reward>() * self.rewards.len()
    }
}

/// It never changes once it is made. A row has at most one move to each target.
pub struct Model {
    layout: Layout,
    tables: Arc<Tables>,
}

impl Model {
    pub fn new(layout: Layout, tables: Tables) -> Model {
        Model { layout, tables: Arc::new(tables) }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// A copy of some nodes, whose targets get new numbers. Those past the last node stand for what lies outside.
    pub fn part(&self, nodes: &[u32], mut renumber: impl FnMut(u32) -> u32) -> Model {
        let count = |of: &dyn Fn(usize) -> usize| nodes.iter().map(|&node| of(node as usize)).sum();
        let (rows, moves) = (count(&|node| self.rows_of(node).len()), count(&|node| self.successors(node).len()));
        let mut part = Layout::with_capacity(nodes.len(), rows, moves);
        for node in nodes.iter().map(|&node| node as usize) {
            for row in self.rows_of(node) {
                part.targets.extend(self.targets(row).iter().map(|&target| renumber(target)));
                part.end_row(self.layout.rows[row].first_chance, self.layout.rows[row].reward);
            }
            part.end_node(self.owner(node));
        }
        Model { layout: part, tables: Arc::clone(&self.tables) }
    }

    /// A copy with only some of each node's rows, in which each turn scores −1.
    pub fn counting_turns<Rows: Iterator<Item = usize>>(&self, rows_of: impl Fn(usize) -> Rows) -> Model {
        let mut layout = Layout::with_capacity(self.nodes().len(), self.nodes().len(), 0);
        for node in self.nodes() {
            for row in rows_of(node) {
                layout.targets.extend_from_slice(self.targets(row));
                layout.end_row(self.layout.rows[row].first_chance, self.turns(node) as u32);
            }
            layout.end_node(self.owner(node));
        }
        let rewards = vec![Reward::default(), Reward { mean: -1.0, size: 1.0 }];
        Model::new(
            layout,
            Tables { chances: self.tables.chances.clone(), rewards, scores_up: false, scores_down: true },
        )
    }

    pub fn owned_by(self, owners: Vec<Owner>) -> Model {
        Model { layout: Layout { owners, ..self.layout }, ..self }
    }

    /// Whether player 1 is ever free to choose.
    pub fn has_rival(&self) -> bool {
        self.layout.owners.contains(&Owner::Min)
    }

    #[inline]
    pub fn nodes(&self) -> Range<usize> {
        0..self.layout.owners.len()
    }

    #[inline]
    pub fn owner(&self, node: usize) -> Owner {
        self.layout.owners[node]
    }

    /// The turns that a step from this node takes. Luck is part of the turn that led to it.
    #[inline]
    pub fn turns(&self, node: usize) -> f64 {
        f64::from(self.owner(node) != Owner::Chance)
    }

    #[inline(always)]
    pub fn rows_of(&self, node: usize) -> Range<usize> {
        self.layout.first_row[node] as usize..self.layout.first_row[node + 1] as usize
    }

    /// Whether a node's value is given, as an ending's is.
    #[inline]
    pub fn is_leaf(&self, node: usize) -> bool {
        self.rows_of(node).is_empty()
    }

    #[inline(always)]
    pub fn targets(&self, row: usize) -> &[u32] {
        self.targets_of_all(row..row + 1)
    }

    /// The targets of all a node's rows.
    #[inline(always)]
    pub fn successors(&self, node: usize) -> &[u32] {
        self.targets_of_all(self.rows_of(node))
    }

    #[inline(always)]
    fn targets_of_all(&self, rows: Range<usize>) -> &[u32] {
        let Layout { rows: all, targets, .. } = &self.layout;
        &targets[all[rows.start].first_move as usize..all[rows.end].first_move as usize]
    }

    /// Each move's target and chance.
    #[inline(always)]
    pub fn moves(&self, row: usize) -> impl Iterator<Item = (usize, f64)> + Clone {
        let chances = &self.tables.chances[self.layout.rows[row].first_chance as usize..];
        self.targets(row).iter().zip(chances).map(|(&target, &chance)| (target as usize, chance))
    }

    /// The mean of a figure over where a row leads.
    #[inline(always)]
    pub fn mean(&self, row: usize, figures: &[f64]) -> f64 {
        match self.targets(row) {
            &[target] => figures[target as usize],
            _ => self.moves(row).map(|(target, chance)| chance * figures[target]).sum(),
        }
    }

    /// Shows `visit` each of a node's rows, with its reward plus the mean of the values where it leads. This is the
    /// solver's inner loop.
    #[inline(always)]
    pub fn each_row_value(&self, node: usize, values: &[f64], mut visit: impl FnMut(usize, f64)) {
        let (Layout { rows, targets, .. }, Tables { chances, rewards, .. }) = (&self.layout, &*self.tables);
        let own = self.rows_of(node);
        for (row, pair) in own.clone().zip(rows[own.start..=own.end].windows(2)) {
            let mean = match &targets[pair[0].first_move as usize..pair[1].first_move as usize] {
                &[target] => values[target as usize],
                targets => {
                    let moves = targets.iter().zip(&chances[pair[0].first_chance as usize..]);
                    moves.map(|(&target, chance)| chance * values[target as usize]).sum()
                }
            };
            visit(row, if pair[0].reward == 0 { mean } else { rewards[pair[0].reward as usize].mean + mean });
        }
    }

    #[inline(always)]
    pub fn reward(&self, row: usize) -> Reward {
        self.tables.rewards[self.layout.rows[row].reward as usize]
    }

    /// Whether a row can score, even if its mean is 0.
    pub fn scores(&self, row: usize) -> bool {
        self.layout.rows[row].reward != 0
    }

    pub fn has_scores(&self) -> bool {
        self.tables.scores_up || self.tables.scores_down
    }

    /// Whether any score is above 0, and whether any is below.
    pub fn score_signs(&self) -> (bool, bool) {
        (self.tables.scores_up, self.tables.scores_down)
    }

    /// The work of looking at every row once.
    pub fn steps(&self) -> usize {
        2 * self.layout.rows.len() + self.layout.targets.len()
    }

    /// Leaves out the tables, which a part shares.
    pub fn own_bytes(&self) -> usize {
        self.layout.bytes()
    }

    pub fn bytes(&self) -> usize {
        self.layout.bytes() + self.tables.bytes()
    }
}
