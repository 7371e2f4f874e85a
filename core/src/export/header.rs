//! `cpp-header`: the winner, a move and a verdict, for a checker or an interactor in one file.

use super::functions::Writer;
use crate::error::{Error, ErrorKind};
use crate::lang::emit::types::UNSIGNED;
use crate::lang::emit::{Emitter, Flow, Signature, Type};
use crate::lang::interval::Interval;
use crate::lang::tree::Expr;

pub(super) fn refusal(kind: ErrorKind, why: &str) -> Error {
    let message = format!(
        "cpp-header covers the three solvers, nim, divisor-nim, and subtraction and \
         octal games with a closed form or a proved period, and {why}; the language cpp may still \
         give first_wins, with up_to if need be"
    );
    Error::new(kind, message)
}

/// Writes `check_move`, after the other public functions.
pub(super) fn check_move(emitter: &mut Emitter, writer: &Writer, is_option: &Expr) -> Flow<()> {
    let signature = Signature {
        is_public: false,
        ..writer.signature("check_heaps", "", Type::Nothing)
    };
    emitter.function(
        &signature,
        &|emitter, heading| emitter.syntax.heading(heading),
        &mut |emitter, scope| writer.enter(emitter, scope).map(drop),
    )?;
    let lengths = Interval::new(1, 2);
    let arguments = vec![
        ("n".into(), Type::Number(UNSIGNED)),
        ("parts".into(), Type::list(Type::Number(UNSIGNED), lengths)),
    ];
    let signature =
        writer
            .plan
            .parameters
            .helper_signature("is_option", arguments, Some(Type::Truth));
    emitter.define(signature, &mut |_, scope| {
        Ok((is_option.clone(), scope.clone()))
    })?;
    let check_move = emitter.snippet_text("check_move");
    emitter.add(check_move, true);
    Ok(())
}

/// All but the comment at the top.
pub(super) fn assemble(emitter: &Emitter) -> String {
    let [helpers, public] =
        [&emitter.output.helpers, &emitter.output.public].map(|all| all.join("\n\n"));
    let [types, save, restore] =
        ["header_types", "save_macros", "restore_macros"].map(|name| emitter.snippet_text(name));
    let code = format!(
        "namespace stonegames_export {{\n\n{types}\n\nnamespace detail {{\n\n{helpers}\n\n}}  // namespace detail\n\n\
         {public}\n\n}}  // namespace stonegames_export"
    );
    // The headers of two games then clash, where with one guard the second would vanish in silence.
    let hash = code.bytes().fold(0_u32, |hash, byte| {
        hash.wrapping_mul(257).wrapping_add(byte.into())
    });
    let (guard, includes) = (
        format!("STONEGAMES_EXPORT_{hash:08X}"),
        emitter.imports().join("\n"),
    );
    format!(
        "#ifndef {guard}\n#define {guard}\n\n{save}\n\n{includes}\n\n{code}\n\n{restore}\n\n#endif"
    )
}
