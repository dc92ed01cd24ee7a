//! One solution by formula, for any n but 2 and 3: knight's moves down the odd columns, then down
//! the even ones.
//!
//! When n is 2 or 3 modulo 6 the two runs would share a diagonal, and a few queens at their ends
//! are moved. The method goes back to Emil Pauls (1874).

pub fn columns(n: u32) -> Option<Vec<u32>> {
    if n == 2 || n == 3 {
        return None;
    }
    let mut columns: Vec<u32> = Vec::with_capacity(n as usize);
    columns.extend((1..n).step_by(2).chain((0..n).step_by(2)));
    let (odd, even) = columns.split_at_mut(n as usize / 2);
    match n % 6 {
        2 => {
            even.swap(0, 1);
            even[2..].rotate_left(1);
        }
        3 => {
            odd.rotate_left(1);
            even.rotate_left(2);
        }
        _ => {}
    }
    Some(columns)
}
