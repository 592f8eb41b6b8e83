//! `guardbreak export`.

use std::io::Write;

use super::Failure;
use super::flags::WholeGame;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: WholeGame,
}

pub(super) fn main(args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    Ok(out.write_all(crate::export(&args.game.scenario()?)?.as_bytes())?)
}
