//! Even and odd, of lines and of squares. Either can index an array of two.

use std::ops::{Index, IndexMut};

/// Whether a row's or a column's number is even. They count from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parity {
    Even,
    Odd,
}

impl Parity {
    pub const BOTH: [Self; 2] = [Self::Even, Self::Odd];

    pub fn of(line: usize) -> Self {
        Self::BOTH[line % 2]
    }

    pub fn other(self) -> Self {
        if self == Self::Even { Self::Odd } else { Self::Even }
    }

    /// The number on the board of the `index`th line of this parity.
    pub fn line(self, index: usize) -> usize {
        2 * index + self as usize
    }
}

/// The colour of a square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Colour {
    /// Its row and its column have the same parity.
    Even,
    /// They do not.
    Odd,
}

impl Colour {
    /// In the order of an array's items.
    pub const BOTH: [Self; 2] = [Self::Even, Self::Odd];

    pub(super) fn other(self) -> Self {
        if self == Self::Even { Self::Odd } else { Self::Even }
    }

    /// The columns in which rows of this parity have the colour, or the reverse.
    pub(super) fn across(self, lines: Parity) -> Parity {
        if self == Self::Even { lines } else { lines.other() }
    }
}

macro_rules! indexes_pairs {
    ($name:ty) => {
        impl<T> Index<$name> for [T; 2] {
            type Output = T;

            #[inline(always)]
            fn index(&self, which: $name) -> &T {
                &self[which as usize]
            }
        }

        impl<T> IndexMut<$name> for [T; 2] {
            #[inline(always)]
            fn index_mut(&mut self, which: $name) -> &mut T {
                &mut self[which as usize]
            }
        }
    };
}
indexes_pairs!(Parity);
indexes_pairs!(Colour);
