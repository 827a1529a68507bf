use search_core::{Dice, Game, Player, Puzzle, Status};

/// Drive one-way toll roads from town 0 to `goal`. An action is a road's index; `None` waits.
#[derive(Debug)]
pub struct Roads {
    pub roads: Vec<(u32, u32, u32)>,
    pub goal: u32,
    pub time_limit: u32,
}

impl Roads {
    pub fn chain(length: u32) -> Self {
        let roads = (0..length).map(|town| (town, town + 1, 1)).collect();
        Self {
            roads,
            goal: length,
            time_limit: 1_000,
        }
    }
}

impl Game for Roads {
    /// The town and the tick.
    type State = (u32, u32);
    type Action = Option<usize>;
    type Dice = Dice;

    fn start(&self, _: &mut Dice) -> (u32, u32) {
        (0, 0)
    }

    fn actions(&self, &(town, _): &(u32, u32), out: &mut Vec<Option<usize>>) {
        out.extend(
            (0..self.roads.len())
                .filter(|&road| self.roads[road].0 == town)
                .map(Some),
        );
        out.push(None);
    }

    fn apply(&self, (town, tick): &mut (u32, u32), road: Option<usize>, _: &mut Dice) {
        *town = road.map_or(*town, |road| self.roads[road].1);
        *tick += 1;
    }

    fn status(&self, &(town, tick): &(u32, u32), _: Player) -> Status {
        if town == self.goal {
            Status::Won
        } else if tick >= self.time_limit {
            Status::Lost
        } else {
            Status::Playing
        }
    }

    fn resample(&self, _: &mut (u32, u32), _: Player, _: &mut Dice) {}

    fn idle(&self, _: &(u32, u32)) -> Option<Option<usize>> {
        Some(None)
    }

    fn ticks_left(&self, &(_, tick): &(u32, u32)) -> Option<u32> {
        Some(self.time_limit - tick)
    }
}

impl Puzzle for Roads {
    type Key = u32;

    fn key(&self, &(town, _): &(u32, u32)) -> u32 {
        town
    }

    fn step_cost(&self, _: &(u32, u32), road: Option<usize>) -> u32 {
        road.map_or(1, |road| self.roads[road].2)
    }
}
