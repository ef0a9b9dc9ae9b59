//! The combine rules guess at a pair; a measurement overrules them.

use heft3d_materials::{MaterialId, Measured, MeasuredPairs, Surface};

fn main() {
    let rubber = Surface::of(MaterialId(1)).friction(1.0);
    let ice = Surface::of(MaterialId(2)).friction(0.05);
    let mut pairs = MeasuredPairs::default();
    println!("by the rule: {:.2}", pairs.interface(&rubber, &ice).friction);
    pairs.set([rubber.material, ice.material], Some(Measured::new(0.15)));
    println!("as measured: {:.2}", pairs.interface(&rubber, &ice).friction);
}
