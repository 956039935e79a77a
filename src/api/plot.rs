use std::fmt;
use std::sync::Arc;

use super::{Error, Options, Rules, Subject};
use crate::report::plot::{self, Scene};
use crate::workbench::context::Context;
use crate::workbench::look::Studied;

/// A picture of a game's values. It needs the default feature `cli`.
#[derive(Clone)]
pub struct Plot(Arc<Scene>);

impl Rules {
    /// Draws the subject up to [a size](Options::upto), and marks where a claim fails if one is named.
    pub fn plot(
        &self,
        subject: &Subject,
        claim: Option<&str>,
        options: &Options,
    ) -> Result<Plot, Error> {
        self.ask(options, |session, budget| {
            let Studied { chosen, found } =
                session.picture(subject.wanted(), options.upto, claim, Context::quiet(budget))?;
            Ok(Plot(Arc::new(plot::chart(chosen.study(session.spec(), budget), &found))))
        })
    }
}

impl Plot {
    /// The text of an SVG file.
    pub fn to_svg(&self) -> String {
        plot::svg(&self.0)
    }

    /// The bytes of a PNG file, which has at least two pixels for each unit of the SVG.
    pub fn to_png(&self) -> Vec<u8> {
        plot::png(&self.0)
    }

    /// The width and the height, in the units of the SVG.
    pub fn size(&self) -> (f64, f64) {
        (self.0.width, self.0.height)
    }
}

impl fmt::Debug for Plot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plot").field("size", &self.size()).finish_non_exhaustive()
    }
}
