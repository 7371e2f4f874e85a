//! The decisions that the bindings share.

use stonegames::host::{self, PIECE, RuleKind};
use stonegames::{ErrorKind, Game, Verdict};

#[derive(Debug, PartialEq)]
struct Exception(u64);

#[test]
fn a_rules_own_failure_comes_back_from_every_method() {
    for kind in [RuleKind::Heap, RuleKind::Position] {
        let rule = |state: &[u64], _: &mut host::OptionSink<'_>| {
            Err(host::callback_failed("it threw", Exception(state[0])))
        };
        let game = host::game_from_callback(kind, host::RuleLanguage::Compiled, rule, "").unwrap();
        let errors = [
            game.first_wins(&[7]).unwrap_err(),
            game.grundy(&[7]).unwrap_err(),
            game.game_length(&[7]).unwrap_err(),
            game.first_wins_each(&[7]).unwrap_err(),
            game.grundy_each(&[7]).unwrap_err(),
            game.moves(&[7], None).unwrap_err(),
            game.best_move(&[7]).unwrap_err(),
            game.check_move(&[7], &[6]).unwrap_err(),
        ];
        for error in errors {
            assert_eq!(error.kind(), ErrorKind::CallbackFailed);
            assert_eq!(host::failure_cause(&error), Some(&Exception(7)));
            assert_eq!(host::failure_cause::<u64>(&error), None);
        }
        let error = game.explain(None).unwrap_err();
        assert!(host::failure_cause::<Exception>(&error).is_some());
    }
}

#[test]
fn a_monitors_own_failure_differs_from_cancelling() {
    let game = Game::new("grundys-game").unwrap();
    let failing = host::with_monitor(&game, |_| Err(host::callback_failed("", Exception(1))));
    let error = failing.grundy_each(&[1, 500_000]).unwrap_err();
    assert_eq!(host::failure_cause(&error), Some(&Exception(1)));
    let interrupting = host::with_monitor(&game, |_| Err(host::interrupted(Exception(2))));
    let error = interrupting.grundy_each(&[1, 500_000]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    assert_eq!(host::failure_cause(&error), Some(&Exception(2)));
    let cancelling = host::with_monitor(&game, |_| Err(host::cancelled()));
    let error = cancelling.grundy(&[500_000]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    assert_eq!(host::failure_cause::<Exception>(&error), None);
}

#[test]
fn a_number_out_of_range_is_an_illegal_move_from_a_good_position() {
    let game = Game::new("divisor").unwrap();
    assert_eq!(host::check_move(&game, &[12], None), Ok(Verdict::Illegal));
    assert_eq!(
        host::check_move(&game, &[12], Some(&[6])),
        Ok(Verdict::Winning)
    );
    let error = host::check_move(&game, &[0], None).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidPosition);
}

#[test]
fn pieces_cover_a_batch_in_order() {
    for count in [0, 1, PIECE, PIECE + 1, 3 * PIECE] {
        let mut pieces = Vec::new();
        host::in_pieces(count, |piece| {
            pieces.push(piece);
            Ok(())
        })
        .unwrap();
        assert_eq!(pieces.len(), count.div_ceil(PIECE).max(1));
        assert!(pieces.into_iter().flatten().eq(0..count));
    }
}

#[test]
fn an_error_in_a_piece_names_its_index_in_the_batch() {
    let (ns, mut ks) = (vec![5; 10_000], vec![3; 10_000]);
    ks[9000] = 0;
    let each = |ns: &[u64], ks: &[u64]| stonegames::one_two_k_first_wins_each(ns, ks).map(drop);
    let error = host::in_pieces(ns.len(), |piece| each(&ns[piece.clone()], &ks[piece]));
    assert_eq!(error, each(&ns, &ks));
    let error = error.unwrap_err();
    let (index, cause) = host::failed_index(&error).unwrap();
    assert_eq!(index, 9000);
    assert_eq!(error.to_string(), format!("index 9000: {cause}"));
}
