//! One fight's incidents, as they are noted.

use std::collections::BTreeSet;

use crate::model::Ticks;
use crate::{Incident, What};

#[derive(Default)]
pub(crate) struct Log {
    incidents: Vec<Incident>,
    /// The places of those that something may cut short, each with its entity's serial number.
    lasting: BTreeSet<(u32, usize)>,
    /// The places of the damage numbers and of the decals, oldest first.
    rings: [Vec<usize>; 2],
}

impl Log {
    pub fn clear(&mut self) {
        self.incidents.clear();
        self.lasting.clear();
        self.rings.iter_mut().for_each(Vec::clear);
    }

    pub fn add(&mut self, incident: Incident) {
        self.incidents.push(incident);
    }

    pub fn add_lasting(&mut self, serial: u32, incident: Incident) {
        self.lasting.insert((serial, self.incidents.len()));
        self.add(incident);
    }

    /// Adds a number or a decal, which pushes out the oldest if `cap` are alive.
    pub fn add_to_ring(&mut self, incident: Incident, cap: u32) {
        let ring = &mut self.rings[usize::from(matches!(incident.what, What::Decal { .. }))];
        if ring.len() >= cap as usize {
            ring.retain(|&place| self.incidents[place].until > incident.from);
        }
        for place in ring.drain(..(ring.len() + 1).saturating_sub(cap.max(1) as usize)) {
            let oldest = &mut self.incidents[place];
            if let What::Number { dropped, .. } | What::Decal { dropped, .. } = &mut oldest.what {
                (*dropped, oldest.until) = (true, incident.from);
            }
        }
        ring.push(self.incidents.len());
        self.add(incident);
    }

    /// Ends those of an entity's lasting incidents for which `ending` gives a final form.
    pub fn cut(&mut self, serial: u32, tick: Ticks, ending: impl Fn(What) -> Option<What>) {
        let over = |&(_, place): &(u32, usize)| {
            let incident = &mut self.incidents[place];
            if let Some(what) = ending(incident.what).filter(|_| incident.until > tick) {
                (incident.what, incident.until) = (what, tick);
            }
            incident.until <= tick
        };
        self.lasting.extract_if((serial, 0)..=(serial, usize::MAX), over).for_each(drop);
    }

    /// Those that began before `tick`, in that order. A burst's later sparks are noted before they begin.
    pub fn read_into(&self, tick: Ticks, incidents: &mut Vec<Incident>) {
        incidents.clear();
        incidents.extend(self.incidents.iter().filter(|incident| incident.from < tick));
        incidents.sort_by_key(|incident| incident.from);
    }
}
