//! Spreading the bookmaker's margin over a market.

use crate::words::{Worded, list, worded};

worded! {
    /// How the margin is shared between favourites and long shots.
    pub enum Method {
        /// Every chance is raised to one power.
        Power = "power",
        /// Every chance is multiplied by one number.
        Proportional = "proportional",
        /// One number is added to every chance.
        Additive = "additive",
        /// Everyone's odds are shortened in one ratio.
        OddsRatio = "odds-ratio",
        /// As by a bookmaker who fears that some of the money knows the result.
        Shin = "shin",
    }
}

impl Method {
    /// The implied chances under a `load` from 0, which changes nothing, to 1, the most there is.
    fn loaded(self, chances: &[f64], load: f64) -> Vec<f64> {
        let each = |imply: &dyn Fn(f64) -> f64| -> Vec<f64> {
            chances.iter().map(|&chance| if chance > 0.0 { imply(chance) } else { 0.0 }).collect()
        };
        match self {
            Self::Power => each(&|chance| libm::pow(chance, 1.0 - load)),
            Self::Proportional => each(&|chance| chance / (1.0 - load)),
            Self::Additive => each(&|chance| chance + load),
            Self::OddsRatio => each(&|chance| chance / (chance + (1.0 - load) * (1.0 - chance))),
            Self::Shin => {
                // The load is Shin's z, the insiders' share. His book has one winner; dividing by
                // the number of winners carries it over to any other.
                let roots = each(&|chance| (chance * (chance + load * (1.0 - chance))).sqrt());
                let scale = roots.iter().sum::<f64>() / chances.iter().sum::<f64>();
                roots.iter().map(|root| root * scale).collect()
            }
        }
    }
}

/// How much the bookmaker keeps for himself, and from whom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Margin {
    /// A market's implied chances add up to 1 + this, for each winner that it has.
    pub overround: f64,
    pub method: Method,
}

impl Margin {
    /// The implied chance of each selection: at least `floor`, at least its true chance, and below 1.
    ///
    /// The true chances are below 1, and add up to the market's number of winners. A chance of 0
    /// gets the floor. The error says why the method fails here, and what would work.
    pub fn spread(self, chances: &[f64], floor: f64) -> Result<Vec<f64>, String> {
        self.solve(chances, floor).map_err(|obstacle| {
            let able: Vec<String> = Method::ALL
                .iter()
                .filter(|&&method| Self { method, ..self }.solve(chances, floor).is_ok())
                .map(|method| format!("`--method {method}`"))
                .collect();
            if able.is_empty() {
                "no method can fit this margin in and keep every price above 1; lower `--margin`".to_owned()
            } else {
                format!("the {} method {obstacle}; use {}", self.method, list(&able, "or"))
            }
        })
    }

    fn solve(self, chances: &[f64], floor: f64) -> Result<Vec<f64>, &'static str> {
        let winners: f64 = chances.iter().sum();
        let floored = |implied: &[f64]| -> Vec<f64> {
            implied.iter().zip(chances).map(|(implied, &chance)| implied.max(chance).max(floor)).collect()
        };
        if self.overround == 0.0 || winners == 0.0 {
            return Ok(floored(chances));
        }
        // The floor counts towards the margin, but for half of it at most: in a great field the
        // no-hopers would use it all up, and leave the favourites at their fair prices.
        let is_enough = |load: f64| {
            let implied = self.method.loaded(chances, load);
            floored(&implied).iter().sum::<f64>() >= (1.0 + self.overround) * winners
                && implied.iter().sum::<f64>() >= (1.0 + self.overround / 2.0) * winners
        };
        let (mut light, mut heavy) = (0.0, 1.0);
        if !is_enough(heavy) {
            return Err("cannot reach so large a margin here");
        }
        for _ in 0..f64::MANTISSA_DIGITS {
            let load = f64::midpoint(light, heavy);
            *(if is_enough(load) { &mut heavy } else { &mut light }) = load;
        }
        let implied = floored(&self.method.loaded(chances, heavy));
        // Rounding must not excuse a favourite whom the margin takes to 1 exactly.
        let is_pushed_over = |(&implied, &chance): (&f64, &f64)| 1.0 - implied <= (1.0 - chance) * 1e-9;
        if implied.iter().zip(chances).any(is_pushed_over) {
            return Err("would price the favourite at 1 or less");
        }
        Ok(implied)
    }
}

/// The share of the stakes that a bookmaker expects to keep from a balanced book with this overround.
pub fn apply(overround: f64) -> f64 {
    overround / (1.0 + overround)
}

#[cfg(test)]
mod tests;
