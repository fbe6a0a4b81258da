//! Smooth lines with round ends. plotters' own thick lines are jagged.

type Pixel = (i32, i32);

/// The pixels that a line touches, each with how many thirds of it are covered.
pub(super) fn pixels(points: &[Pixel], thickness: f64, is_translucent: bool) -> Vec<(Pixel, u8)> {
    let mut covered = Vec::new();
    for ends in points.windows(2) {
        let [from, to] = [ends[0], ends[1]].map(|(x, y)| (f64::from(x), f64::from(y)));
        cover_segment(from, to, thickness, &mut covered);
    }
    if is_translucent {
        // Ink each pixel once, or the joints would show darker.
        covered.sort_unstable_by_key(|&(pixel, cover)| (pixel, u8::MAX - cover));
        covered.dedup_by_key(|(pixel, _)| *pixel);
    }
    covered
}

fn cover_segment(from: (f64, f64), to: (f64, f64), thickness: f64, covered: &mut Vec<(Pixel, u8)>) {
    let (run, rise) = (to.0 - from.0, to.1 - from.1);
    let reach = thickness / 2.0 + 0.5;
    let per_length_squared = 1.0 / (run * run + rise * rise).max(1e-9);
    for y in (from.1.min(to.1) - reach).floor() as i32..(from.1.max(to.1) + reach).ceil() as i32 {
        let down = f64::from(y) + 0.5 - from.1;
        // The part of the segment within reach of this row.
        let x_at = |down: f64, flat| from.0 + run * if rise == 0.0 { flat } else { (down / rise).clamp(0.0, 1.0) };
        let (a, b) = (x_at(down - reach, 0.0), x_at(down + reach, 1.0));
        for x in (a.min(b) - reach).floor() as i32..(a.max(b) + reach).ceil() as i32 {
            let across = f64::from(x) + 0.5 - from.0;
            let along = ((across * run + down * rise) * per_length_squared).clamp(0.0, 1.0);
            let distance = ((across - along * run).powi(2) + (down - along * rise).powi(2)).sqrt();
            let thirds = ((reach - distance).min(1.0) * 3.0).round() as u8;
            if thirds > 0 {
                covered.push(((x, y), thirds));
            }
        }
    }
}
