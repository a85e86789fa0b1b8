//! Keeps the fields of a body's entity current.

use rapier3d::dynamics::RigidBody;

use super::units;
use crate::fault::{Line, Result};
use crate::heap::{Heap, Shape};
use crate::names::{A, B, DISTANCE, ENTITY, FACING, NORMAL, POINT, QW, QX, QY, QZ};
use crate::names::{VX, VY, VZ, WX, WY, WZ, X, Y, Z};
use crate::schema::{HostClasses, Schema};
use crate::value::{Obj, Value};

/// The objects that physics writes or makes.
#[derive(Debug)]
pub(crate) struct Shapes {
    position: Shape<3>,
    rotation: Shape<5>,
    velocity: Shape<3>,
    spin: Shape<3>,
    pub(crate) hit: Shape<4>,
    pub(crate) point: Shape<3>,
    pub(crate) contact: Shape<2>,
}

impl Shapes {
    pub fn new(classes: &HostClasses, schema: &Schema) -> Shapes {
        Shapes {
            position: Shape::new(classes.entity, [X, Y, Z], schema),
            rotation: Shape::new(classes.entity, [FACING, QX, QY, QZ, QW], schema),
            velocity: Shape::new(classes.entity, [VX, VY, VZ], schema),
            spin: Shape::new(classes.entity, [WX, WY, WZ], schema),
            hit: Shape::new(classes.hit, [ENTITY, POINT, NORMAL, DISTANCE], schema),
            point: Shape::new(classes.point, [X, Y, Z], schema),
            contact: Shape::new(classes.contact, [A, B], schema),
        }
    }
}

/// Copies a body's position, rotation and velocities to its entity, which must already have every key.
pub(crate) struct Publisher<'a> {
    pub entity: Obj,
    pub shapes: &'a Shapes,
    pub line: Line,
    pub heap: &'a mut Heap,
}

impl Publisher<'_> {
    #[inline]
    pub fn position(&mut self, rigid: &RigidBody) -> Result<()> {
        self.write(&self.shapes.position, rigid.translation().to_array().map(units::thousandths))
    }

    #[inline]
    pub fn rotation(&mut self, rigid: &RigidBody) -> Result<()> {
        let [x, y, z, w] = rigid.rotation().to_array().map(units::thousandths);
        self.write(&self.shapes.rotation, [units::facing(*rigid.rotation()), x, y, z, w])
    }

    #[inline]
    pub fn velocities(&mut self, rigid: &RigidBody) -> Result<()> {
        self.write(&self.shapes.velocity, rigid.linvel().to_array().map(units::thousandths))?;
        self.write(&self.shapes.spin, rigid.angvel().to_array().map(units::angle))
    }

    #[inline(always)]
    fn write<const N: usize>(&mut self, shape: &Shape<N>, values: [Value; N]) -> Result<()> {
        (0..N).try_for_each(|index| shape.set(self.entity, index, values[index], self.line, self.heap))
    }
}
