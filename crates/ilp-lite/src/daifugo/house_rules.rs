//! The usual house rules, for playing and simulating. Learning knows nothing of them.

use std::fmt;
use std::str::FromStr;

use search_core::input::{quoted, suggestion};

use super::cards::{Play, RANKS};
use super::exceptions::{Effect, Exception, Scope};
use super::relation::{Relation, every_play};
use super::rules::Rules;

/// A common addition to the rules. It reads and prints as in [`name`](Self::name).
///
/// ```
/// use ilp_lite::daifugo::{HouseRule, Rules, Variant};
///
/// let rules = Rules::of(Variant::Stronger).with(HouseRule::ElevenBack);
/// assert!(rules.allows(Some("SJ".parse()?), "H4".parse()?));
/// # Ok::<(), ilp_lite::daifugo::ParseMoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum HouseRule {
    /// The pack has a joker. Alone it beats any card, and with others it stands for any.
    Joker,
    /// Three or more consecutive cards of one suit may be led. A sequence follows one of its length
    /// as its weakest card would follow the other's.
    Sequences,
    /// Four of a kind may be led, and reverses the order until the next four or the end of the game.
    Revolution,
    /// A play with an 8 ends the trick, and the same player leads.
    EightCut,
    /// Once a play has the suits of the one before it, so must the rest of the trick.
    SuitLock,
    /// A play with a jack reverses the order for the rest of the trick.
    ElevenBack,
}

impl HouseRule {
    /// All of them.
    pub const ALL: &[Self] = &[
        Self::Joker,
        Self::Sequences,
        Self::Revolution,
        Self::EightCut,
        Self::SuitLock,
        Self::ElevenBack,
    ];

    /// `joker`, `sequences`, `revolution`, `eight-cut`, `suit-lock` or `eleven-back`.
    pub fn name(self) -> &'static str {
        self.spellings()[0]
    }

    fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Joker => &["joker", "jokers", "ジョーカー"],
            Self::Sequences => &["sequences", "sequence", "階段"],
            Self::Revolution => &["revolution", "革命"],
            Self::EightCut => &["eight-cut", "8-cut", "8切り"],
            Self::SuitLock => &["suit-lock", "縛り"],
            Self::ElevenBack => &["eleven-back", "11-back", "11バック"],
        }
    }

    fn exception(self) -> Option<Exception> {
        let plays = every_play();
        let of_play = |test: fn(Play) -> bool| Relation::of_property(&plays, test);
        let (effect, scope, event) = match self {
            Self::Sequences => return None,
            Self::Joker => {
                let joker = of_play(Play::is_joker);
                (Effect::Permit(joker.clone()), Scope::Last(1), joker)
            }
            Self::Revolution => {
                let four = of_play(|play| play.suits() == 15);
                (Effect::Reverse, Scope::OddInGame, four)
            }
            Self::EightCut => {
                let eight = of_play(|play| has(play, "8"));
                (Effect::EndTrick, Scope::Last(1), eight)
            }
            Self::SuitLock => {
                let same = Relation::among(&plays, |top, play| {
                    top.is_some_and(|top| {
                        top.suits() == play.suits() && !top.is_joker() && !play.is_joker()
                    })
                });
                (Effect::Require(same.clone()), Scope::Last(1), same)
            }
            Self::ElevenBack => (
                Effect::Reverse,
                Scope::InTrick,
                of_play(|play| has(play, "J")),
            ),
        };
        Some(Exception {
            effect,
            scope,
            event,
            is_negated: self == Self::Joker,
        })
    }
}

fn has(play: Play, rank: &str) -> bool {
    play.cards()
        .any(|card| RANKS.get(card.strength()) == Some(&rank))
}

impl Rules {
    /// These rules with a house rule. One that they have already changes nothing.
    #[must_use]
    pub fn with(mut self, house_rule: HouseRule) -> Self {
        let mut exceptions = self.exceptions().to_vec();
        let added = house_rule
            .exception()
            .filter(|added| !exceptions.contains(added));
        exceptions.extend(added);
        let combinations = &mut self.combinations;
        match house_rule {
            HouseRule::Joker => combinations.jokers = combinations.jokers.max(1),
            HouseRule::Sequences => combinations.has_sequences = true,
            HouseRule::Revolution if combinations.sizes & 1 << 4 == 0 => self = self.with_fours(),
            _ => {}
        }
        self.with_exceptions(exceptions)
    }

    /// A four follows a four as its spade would follow the other's.
    fn with_fours(&self) -> Self {
        let mut combinations = self.combinations;
        combinations.sizes |= 1 << 4;
        Self::tabulate(combinations, |top, play| {
            let [top, play] = match (top.count(), play.count()) {
                (4, 4) => [top, play].map(|four| Play::new(four.strength(), 1)),
                _ => [top, play],
            };
            self.ruled(top, false).contains(play)
        })
    }
}

/// A text that is no [`HouseRule`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no house rule {}{}", quoted(.0), suggestion(.0, HouseRule::ALL.iter().map(|rule| rule.name())))]
pub struct ParseHouseRuleError(String);

impl FromStr for HouseRule {
    type Err = ParseHouseRuleError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bare = |name: &str| name.replace(['-', '_', ' '], "").to_lowercase();
        let is_it = |rule: &Self| rule.spellings().iter().any(|name| bare(name) == bare(text));
        let found = Self::ALL.iter().copied().find(is_it);
        found.ok_or_else(|| ParseHouseRuleError(text.into()))
    }
}

impl fmt::Display for HouseRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
