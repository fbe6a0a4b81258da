//! Groups the nodes that can reach each other: Tarjan's algorithm, with a stack of its own in place of recursion.

use crate::engine::explore::{BEFORE_START, Graph};

const UNSEEN: u32 = 0;
/// Above every number, so that a finished node never lowers another's link.
const FINISHED: u32 = u32::MAX;

pub(super) struct Components {
    nodes: Vec<u32>,
    bounds: Vec<u32>,
}

struct Visit<'a> {
    node: usize,
    number: u32,
    targets_left: std::slice::Iter<'a, u32>,
}

impl Components {
    pub fn of(graph: &Graph) -> Components {
        let mut found = Components { nodes: Vec::with_capacity(graph.len()), bounds: vec![0] };
        // For each node, the lowest number that it is known to reach among the open nodes.
        let mut links = vec![UNSEEN; graph.len()];
        let mut open = vec![BEFORE_START as u32];
        let mut numbered = 1;
        links[BEFORE_START] = numbered;
        let visit = |node: usize, number| Visit { node, number, targets_left: graph.targets_of(node).iter() };
        let mut path = vec![visit(BEFORE_START, numbered)];

        while let Some(Visit { node, number, targets_left }) = path.last_mut() {
            let (node, number) = (*node, *number);
            let mut link = links[node];
            let unseen = targets_left.find(|&&target| {
                let target_link = links[target as usize];
                if target_link != UNSEEN {
                    link = link.min(target_link);
                }
                target_link == UNSEEN
            });
            links[node] = link;
            if let Some(&target) = unseen {
                numbered += 1;
                links[target as usize] = numbered;
                open.push(target);
                path.push(visit(target as usize, numbered));
                continue;
            }
            path.pop();
            if link == number {
                while let Some(member) = open.pop() {
                    links[member as usize] = FINISHED;
                    found.nodes.push(member);
                    if member as usize == node {
                        break;
                    }
                }
                found.bounds.push(found.nodes.len() as u32);
            } else if let Some(parent) = path.last() {
                links[parent.node] = links[parent.node].min(link);
            }
        }
        found
    }

    /// Each component comes after all that lead to it.
    pub fn in_playing_order(&self) -> impl DoubleEndedIterator<Item = &[u32]> {
        self.bounds.windows(2).rev().map(|bounds| &self.nodes[bounds[0] as usize..bounds[1] as usize])
    }
}
