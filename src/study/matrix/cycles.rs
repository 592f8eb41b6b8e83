//! Entrants that beat each other in a ring.

use std::collections::BTreeSet;

use super::Tournament;

impl Tournament {
    /// For each entrant that is in any, its shortest cycle, and of those the one whose closest win is widest. Each
    /// entrant surely beats the next, and the last the first. The shortest and clearest come first.
    pub fn cycles(&self) -> Vec<Vec<usize>> {
        let beaten = |own| {
            let wins = (0..self.size).filter_map(|other| Some((other, self.sure(own, other)?)));
            wins.filter(|(_, share)| share.low > 0.5).map(|(other, share)| (other, share.value)).collect()
        };
        let beaten: Vec<Vec<_>> = (0..self.size).map(beaten).collect();
        let found: BTreeSet<_> = (0..self.size).filter_map(|start| shortest(&beaten, start)).collect();
        let mut cycles = Vec::from_iter(found);
        let closest = |cycle: &[usize]| {
            links(cycle).filter_map(|[own, next]| self.share(own, next)).map(|it| it.value).fold(1.0, f64::min)
        };
        cycles.sort_by(|a, b| a.len().cmp(&b.len()).then(closest(b).total_cmp(&closest(a))));
        cycles
    }
}

/// Each member of a cycle with the one that it beats.
pub(super) fn links(cycle: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    cycle.iter().zip(cycle.iter().cycle().skip(1)).map(|(own, next)| [*own, *next])
}

/// A search in breadth. The cycle is turned to begin with its lowest entrant, so that it has one spelling.
fn shortest(beaten: &[Vec<(usize, f64)>], start: usize) -> Option<Vec<usize>> {
    // How each entrant was reached: in how many steps, with what closest win, and from whom.
    let mut reached: Vec<Option<(usize, f64, usize)>> = vec![None; beaten.len()];
    let (mut front, mut steps) = (vec![(start, 1.0)], 0);
    while reached[start].is_none() && !front.is_empty() {
        steps += 1;
        for (own, so_far) in front {
            for &(next, share) in &beaten[own] {
                let closest = share.min(so_far);
                if reached[next].is_none_or(|known| known.0 == steps && known.1 < closest) {
                    reached[next] = Some((steps, closest, own));
                }
            }
        }
        let new = reached.iter().enumerate().filter_map(|(own, way)| Some((own, way.filter(|it| it.0 == steps)?.1)));
        front = new.collect();
    }
    let back = std::iter::successors(Some(reached[start]?.2), |own| reached[*own].map(|way| way.2));
    let mut cycle: Vec<_> = back.take(steps).collect();
    cycle.reverse();
    let lowest = (0..steps).min_by_key(|place| cycle[*place])?;
    cycle.rotate_left(lowest);
    Some(cycle)
}
