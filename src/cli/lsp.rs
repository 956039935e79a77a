//! `mexcheck lsp`

use super::output;
use super::resources::Resources;
use super::status::{Reported, Status};
use crate::lsp::{self, Allowance, Ending};
use crate::report::program::Trouble;

#[derive(clap::Args)]
pub struct Arguments {
    /// Many editors pass this, and it is the only transport
    #[arg(long, hide = true)]
    stdio: bool,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(Arguments { resources, .. }: &Arguments) -> Reported<Status> {
    let allowance = Allowance {
        budget: resources.amounts(),
        timeout: resources.timeout(),
        jobs: resources.jobs,
    };
    match lsp::serve(&allowance) {
        Ok(Ending::ShutDown) => Ok(Status::Success),
        Ok(Ending::Abandoned) => Ok(Status::Unexpected),
        Err(cause) => Err(output::trouble(Trouble::Protocol { cause: &cause.to_string() })),
    }
}
