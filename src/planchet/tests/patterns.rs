use super::rules;
use crate::contest::Detail;
use crate::planchet::{Fighter, Joust, Sword};
use crate::solve::Chain;

#[test]
fn a_shared_layout_gives_the_chances_of_the_match_written_out_alone() {
    let agree = |shared: Chain, alone: Chain| {
        let (shared, alone) = (Vec::from_iter(shared.solve().iter()), Vec::from_iter(alone.solve().iter()));
        assert_eq!(shared.len(), alone.len());
        assert!(shared.iter().zip(&alone).all(|(a, b)| a.0 == b.0 && (a.1 - b.1).abs() < 1e-14));
    };
    for changes in
        ["", "natural_rolls=false", "joust.head_margin=12", "die=6 joust.flags.head=1 joust.passes=2"]
    {
        let rules = &rules(&format!("sword.swings=3 {changes}"));
        let needs = || (-11..=22).step_by(3);
        for fighters in
            needs().flat_map(|a| needs().map(move |b| [a, b].map(|thac0| Fighter { thac0, ac: 0 })))
        {
            for detail in [Detail::Score, Detail::Lead] {
                let (sword, joust) =
                    (Sword::new(fighters, rules, detail), Joust::new(fighters, rules, detail));
                agree(sword.chain(), Chain::of(&sword));
                for joust in [joust, joust.to_the_finish()] {
                    agree(joust.chain(), Chain::of(&joust));
                }
            }
        }
    }
}
