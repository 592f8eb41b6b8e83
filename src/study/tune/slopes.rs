//! Moves several axes at once: measures how each figure follows each axis, and takes the smallest step that would reach
//! all goals if those slopes held.

use super::axis::Axis;
use super::problem::{Levels, Problem};
use super::search::{first_fights, moved};
use super::trials::Trials;
use crate::Result;

/// Each step: the part of an axis over which slopes are measured, and the part of an answer's fights that they get.
const STEPS: [(f64, u64); 6] = [(0.2, 128), (0.15, 64), (0.1, 64), (0.06, 32), (0.04, 16), (0.03, 16)];
/// How much a miss weighs against the size of the change. It starts low, so that the cheapest axes move first.
const WEIGHTS: [f64; 9] = [0.01, 0.04, 0.16, 0.6, 2.5, 10.0, 40.0, 160.0, 640.0];
const SWEEPS: usize = 12;

/// Takes steps from a candidate. Each point that it reaches is a candidate too.
pub(super) fn descend(trials: &mut Trials, mut at: usize) -> Result<()> {
    let problem = trials.problem;
    for (span, part) in STEPS {
        let fights = (problem.fights / part).max(first_fights(problem)).next_multiple_of(2).min(problem.fights);
        let levels = trials.candidates[at].levels.clone();
        let reach = |axis: &Axis| if axis.is_choice { 0 } else { (span * axis.last() as f64).ceil() as usize };
        let arms = problem.axes.iter().enumerate().map(|(index, axis)| {
            let ends = [levels[index].saturating_sub(reach(axis)), (levels[index] + reach(axis)).min(axis.last())];
            ends.map(|level| trials.enter(moved(&levels, index, level)))
        });
        let arms = Vec::from_iter(arms);
        trials.play(&Vec::from_iter(arms.iter().flatten().chain([&at]).map(|candidate| (*candidate, fights))))?;

        let bounds = problem.axes.iter().zip(&levels).map(|(axis, level)| {
            [level.saturating_sub(2 * reach(axis)), (level + 2 * reach(axis)).min(axis.last())].map(|it| it as f64)
        });
        let next = trials.enter(Model::measure(trials, at, &arms).solve(problem, bounds.collect()));
        trials.play(&[(next, fights)])?;
        at = if trials.candidates[next].refused { at } else { next };
    }
    Ok(())
}

/// Each goal's figure as a straight line in each axis, on the figure's straightened scale.
struct Model {
    places: Vec<f64>,
    figures: Vec<f64>,
    aims: Vec<[f64; 2]>,
    /// For each axis, the goals that it moves, and by how much a level.
    slopes: Vec<Vec<(usize, f64)>>,
}

impl Model {
    fn measure(trials: &Trials, at: usize, arms: &[[usize; 2]]) -> Self {
        let goals = &trials.problem.goals;
        let figure =
            |candidate, goal: usize| Some(goals[goal].aim.metric.straightened(trials.estimate(candidate, goal)?.value));
        let slopes = arms.iter().enumerate().map(|(axis, ends)| {
            let [below, above] = ends.map(|end| if trials.candidates[end].refused { at } else { end });
            let run = trials.candidates[above].levels[axis] - trials.candidates[below].levels[axis];
            let slope = |goal| Some((goal, (figure(above, goal)? - figure(below, goal)?) / run.max(1) as f64));
            (0..goals.len()).filter_map(slope).filter(|(_, slope)| *slope != 0.0).collect()
        });
        let aims = goals.iter().enumerate().map(|(index, goal)| {
            // A step is taken on few fights, so it aims further inside.
            let doubt = trials.estimate(at, index).map_or(0.0, |it| it.error() / 2.0);
            let ends = goal.aim.narrowed((trials.margin(at, index) + doubt).min(goal.aim.reach()));
            let straightened = |end: f64| if end.is_finite() { goal.aim.metric.straightened(end) } else { end };
            if figure(at, index).is_some() { ends.map(straightened) } else { [f64::NEG_INFINITY, f64::INFINITY] }
        });
        Self {
            places: trials.candidates[at].levels.iter().map(|level| *level as f64).collect(),
            figures: (0..goals.len()).map(|goal| figure(at, goal).unwrap_or(0.0)).collect(),
            aims: aims.collect(),
            slopes: slopes.collect(),
        }
    }

    /// Coordinate descent on size plus weighted squared miss. Axes then settle on levels, the coarsest first, so that the
    /// finer ones make up for it.
    fn solve(mut self, problem: &Problem, mut bounds: Vec<[f64; 2]>) -> Levels {
        WEIGHTS.iter().for_each(|weight| (0..SWEEPS).for_each(|_| self.sweep(problem, &bounds, *weight)));
        let steepness = |axis: &usize| self.slopes[*axis].iter().map(|it| it.1.abs()).fold(0.0, f64::max);
        let mut order = Vec::from_iter(0..bounds.len());
        order.sort_by(|a, b| steepness(b).total_cmp(&steepness(a)));
        for axis in order {
            bounds[axis] = [self.places[axis].round(); 2];
            self.go(axis, bounds[axis][0]);
            self.sweep(problem, &bounds, WEIGHTS[WEIGHTS.len() - 1]);
        }
        self.places.iter().map(|place| *place as usize).collect()
    }

    fn sweep(&mut self, problem: &Problem, bounds: &[[f64; 2]], weight: f64) {
        for (index, (axis, &[least, most])) in problem.axes.iter().zip(bounds).enumerate() {
            let cost = |place: f64| {
                let gaps = self.slopes[index].iter().map(|(goal, slope)| {
                    let (figure, [low, high]) =
                        (self.figures[*goal] + slope * (place - self.places[index]), self.aims[*goal]);
                    (low - figure).max(figure - high).max(0.0)
                });
                axis.size_at(place) + weight * gaps.map(|gap| gap * gap).sum::<f64>()
            };
            let (mut low, mut high) = (least, most);
            while high - low > 0.02 {
                let third = (high - low) / 3.0;
                if cost(low + third) < cost(high - third) { high -= third } else { low += third }
            }
            let home = (axis.home as f64).clamp(least, most);
            self.go(index, if cost(home) <= cost(low) { home } else { low });
        }
    }

    fn go(&mut self, axis: usize, place: f64) {
        self.slopes[axis].iter().for_each(|(goal, slope)| self.figures[*goal] += slope * (place - self.places[axis]));
        self.places[axis] = place;
    }
}
