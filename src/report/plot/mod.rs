//! Plots. [`chart`] lays one out as a [`Scene`] of simple shapes, which is then written as SVG or PNG.

mod chart;
mod legend;
mod png;
mod svg;

pub use chart::chart;

type Colour = [u8; 3];

const INK: Colour = [0x22, 0x22, 0x22];
const PAPER: Colour = [0xff, 0xff, 0xff];
const FAILURE: Colour = [0xe0, 0x1b, 0x24];

/// Lengths are in points, from the top left.
pub struct Scene {
    width: f64,
    height: f64,
    title: String,
    shapes: Vec<Shape>,
}

#[derive(Clone, Copy)]
struct Area {
    left: f64,
    top: f64,
    width: f64,
    height: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Anchor {
    Start,
    Middle,
    End,
    /// Centred, and read upwards.
    Upright,
}

enum Shape {
    Block(Area, Colour),
    /// Row by row from the top.
    Cells {
        area: Area,
        columns: usize,
        colours: Vec<Colour>,
    },
    /// Discs, or rings if the hole is above 0.
    Dots {
        centres: Vec<(f64, f64)>,
        radius: f64,
        hole: f64,
        colour: Colour,
    },
    /// `at` is on the baseline.
    Text {
        at: (f64, f64),
        size: f64,
        anchor: Anchor,
        text: String,
    },
}

impl Scene {
    fn text(&mut self, at: (f64, f64), size: f64, anchor: Anchor, text: impl Into<String>) {
        self.shapes.push(Shape::Text { at, size, anchor, text: text.into() });
    }

    fn block(&mut self, left: f64, top: f64, width: f64, height: f64, colour: Colour) {
        self.shapes.push(Shape::Block(Area { left, top, width, height }, colour));
    }

    fn frame(&mut self, Area { left, top, width, height }: Area) {
        const LINE: f64 = 1.0;
        for y in [top - LINE, top + height] {
            self.block(left - LINE, y, width + 2.0 * LINE, LINE, INK);
        }
        for x in [left - LINE, left + width] {
            self.block(x, top, LINE, height, INK);
        }
    }
}
