//! What a study of flights found, in plain sentences.

use super::{Course, Flights, Volley};
use crate::kernels::model::ModelId;
use crate::output::terminal::{counted, listed};
use crate::study::wording::duration;

const NAMES_SHOWN: usize = 5;

impl Flights {
    /// A projectile's label, or its name if it has none.
    pub fn label(&self, id: ModelId) -> &str {
        let label = self.roster.projectile(id).map(|it| it.label.as_str());
        label.filter(|label| !label.is_empty()).unwrap_or(self.roster.name(id))
    }

    /// Who escapes what, and the quickest and slowest flight.
    pub fn verdict(&self) -> String {
        let rows: Vec<_> = self.volleys.chunk_by(|a, b| a.model == b.model).collect();
        let hit_all = |volleys: &[Volley]| volleys.iter().all(|it| it.seconds().is_some());
        let always = rows.iter().filter(|volleys| hit_all(volleys)).count();
        let ever = rows.iter().filter(|volleys| volleys.chunk_by(|a, b| a.point == b.point).any(hit_all)).count();
        let some =
            if ever > always { format!(" at every point, and {} more at some", ever - always) } else { String::new() };
        let all = counted(rows.len() as u64, "projectile");
        let mut sentences = vec![format!("Of {all}, {always} can hit every target{some}.")];
        sentences.extend(Course::ALL.into_iter().filter_map(|course| self.escapes(&rows, course)));
        sentences.extend(self.extremes());
        sentences.join(" ")
    }

    /// The projectiles that fail on a course, each with the least distance at which it does.
    fn escapes(&self, rows: &[&[Volley]], course: Course) -> Option<String> {
        let failure = |volleys: &&[Volley]| {
            let misses = volleys.iter().filter(|it| it.course == course && it.seconds().is_none());
            let nearest = misses.min_by(|a, b| a.distance.total_cmp(&b.distance))?;
            Some(format!("{} at {} m", self.case(nearest), nearest.distance))
        };
        let failures = listed(rows.iter().filter_map(failure), NAMES_SHOWN);
        (!failures.is_empty()).then(|| format!("A target that is {course} first escapes {failures}."))
    }

    fn extremes(&self) -> Option<String> {
        let farthest = self.volleys.iter().map(|it| it.distance).max_by(f64::total_cmp)?;
        let far = self.volleys.iter().filter(|it| it.distance == farthest && it.course == Course::Standing);
        let hits = far.filter(|it| it.seconds().is_some());
        let (quickest, slowest) = (hits.clone().min_by_key(|it| it.flight)?, hits.max_by_key(|it| it.flight)?);
        let takes = |volley: &Volley| format!("{} takes {}", self.case(volley), duration(volley.flight, 2));
        Some(if quickest.flight == slowest.flight {
            format!("At {farthest} m, {}.", takes(quickest))
        } else {
            format!("At {farthest} m, {} and {}.", takes(quickest), takes(slowest))
        })
    }

    /// A volley's projectile and swept values.
    fn case(&self, volley: &Volley) -> String {
        let values = self
            .swept
            .iter()
            .zip(&volley.swept)
            .filter(|(path, value)| !value.is_nan() && !path.eq_ignore_ascii_case("flight.distance"));
        let values: Vec<_> = values.map(|(path, value)| format!("{path}={value}")).collect();
        let label = self.label(volley.model);
        if values.is_empty() { label.to_owned() } else { format!("{label} ({})", values.join(", ")) }
    }
}
