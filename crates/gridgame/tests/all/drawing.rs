use std::collections::HashSet;

use gridgame::draw::Artist;
use gridgame::{GridGame, Rules, Source, State};

use crate::support::{actions, after, gvgai_games, load, load_builtin, solved_levels};

fn text(game: &GridGame, state: &State) -> Vec<String> {
    let rows = Artist::new(game).glyphs(state);
    rows.iter()
        .map(|row| row.iter().flat_map(|glyph| glyph.text).collect())
        .collect()
}

#[test]
fn what_stands_on_top_is_shown_and_tints_the_paper() {
    let game = load_builtin("depot", "wAop.w");
    assert_eq!(text(&game, game.start_state()), ["##@@..[]  ##"]);
    let on_bay = after(&game, &actions("right"));
    assert_eq!(text(&game, &on_bay), ["##  @@[]  ##"]);
    let artist = Artist::new(&game);
    assert_ne!(
        artist.glyphs(game.start_state())[0][1].paper,
        artist.glyphs(&on_bay)[0][2].paper
    );
}

#[test]
fn the_game_file_chooses_tiles_and_colours_and_can_hide_a_type() {
    let rules = "BasicGame\nSpriteSet\n a > Immovable img=art/brassKey_2 color=red\n b > Immovable invisible=True\n \
        c > Missile orientation=UP\nLevelMapping\n a > a\n b > b\n c > c";
    let game = load(rules, "Aabc").unwrap();
    assert_eq!(text(&game, game.start_state()), ["@@o-  *^"]);
    let mut artist = Artist::new(&game);
    let [red, green, blue] = artist.glyphs(game.start_state())[0][1].ink;
    assert!(red > 200 && green < 150 && blue < 150);
    let picture = artist.paint(game.start_state(), 12);
    let is_painted = |cell: usize| {
        picture
            .pixels
            .chunks(12)
            .skip(cell)
            .step_by(4)
            .flatten()
            .any(|&it| it != 0)
    };
    assert_eq!([0, 1, 2, 3].map(is_painted), [true, true, false, true]);
}

#[test]
fn an_unknown_colour_is_a_warning_and_only_one_for_all_heirs() {
    let rules = "BasicGame\nSpriteSet\n a > Immovable color=GREN\n  b >\n  c >";
    let rules = Rules::parse(&Source::new("game.txt", rules)).unwrap();
    let warnings = Vec::from_iter(rules.warnings().iter().map(ToString::to_string));
    assert_eq!(
        warnings,
        ["game.txt:3: unknown colour `GREN` (did you mean `GREEN`?)"]
    );
}

#[test]
fn a_sprite_is_painted_between_cells_and_cut_at_the_edge() {
    let rules = "BasicGame square_size=10\nSpriteSet\n wall > Missile orientation=LEFT speed=0.5";
    let game = load(rules, "w A").unwrap();
    let picture = Artist::new(&game).paint(&after(&game, &actions("nil nil")), 12);
    let painted = picture.pixels[..picture.width]
        .iter()
        .take_while(|&&it| it != 0);
    assert_eq!(painted.count(), 6);
}

#[test]
fn no_two_types_of_a_built_in_level_look_alike() {
    for (name, game, solution) in solved_levels() {
        for played in 0..solution.len() {
            let legend = Artist::new(&game).legend(&after(&game, &solution[..played]));
            let texts: HashSet<_> = legend.iter().map(|(_, glyph)| glyph.text).collect();
            assert_eq!(texts.len(), legend.len(), "{name}: {legend:?}");
        }
    }
}

#[test]
#[ignore = "needs the GVGAI reference data in ../shared"]
fn every_gvgai_game_can_be_drawn() {
    for (track, name) in gvgai_games() {
        let game = track.level(&name, 0);
        let mut artist = Artist::new(&game);
        let picture = artist.paint(&after(&game, &actions("left use up nil nil nil")), 6);
        let colours: HashSet<_> = picture
            .pixels
            .iter()
            .map(|&it| artist.palette()[usize::from(it)])
            .collect();
        assert!(colours.len() > 2, "{name}");
    }
}
