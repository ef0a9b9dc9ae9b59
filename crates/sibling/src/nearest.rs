//! Where points, segments and triangles are nearest to each other.

use heft3d_math::lanes::{Real, Vec3};

/// The share of the way from `a` to `b` at which they are nearest to `point`.
#[inline]
pub fn on_segment(point: Vec3, [a, b]: [Vec3; 2]) -> f32 {
    ((point - a).dot(b - a) * (b - a).length_squared().inverse_or_zero()).within(0.0, 1.0)
}

/// The shares of a triangle's corners at its nearest place to `point`. The triangle may be a segment.
#[inline]
pub fn on_triangle(point: Vec3, corners @ [a, b, c]: [Vec3; 3]) -> [f32; 3] {
    let (normal, offset) = ((b - a).cross(c - a), point - a);
    let scale = normal.length_squared().inverse_or_zero();
    let [second, third] = [offset.cross(c - a), (b - a).cross(offset)].map(|area| area.dot(normal) * scale);
    let shares = [1.0 - second - third, second, third];
    if scale > 0.0 && shares.iter().all(|&share| share >= 0.0) {
        return shares;
    }
    let mut best = (f32::INFINITY, [1.0, 0.0, 0.0]);
    for (facing, from, to) in [(2, 0, 1), (0, 1, 2), (1, 2, 0)] {
        if shares[facing] < 0.0 || scale == 0.0 {
            let along = on_segment(point, [corners[from], corners[to]]);
            let away = (corners[from] + (corners[to] - corners[from]) * along - point).length_squared();
            if away < best.0 {
                best = (away, [0.0; 3]);
                (best.1[from], best.1[to]) = (1.0 - along, along);
            }
        }
    }
    best.1
}

/// The share of the way along each of two segments at which they are nearest. Parallel ones meet in the middle.
#[inline]
pub fn between_segments(first @ [a, b]: [Vec3; 2], second @ [c, d]: [Vec3; 2]) -> [f32; 2] {
    let (u, v) = (b - a, d - c);
    let normal = u.cross(v);
    let guess = if normal.length_squared() > 1e-6 * u.length_squared() * v.length_squared() {
        ((c - a).cross(v).dot(normal) / normal.length_squared()).within(0.0, 1.0)
    } else {
        0.5 * (on_segment(c, first) + on_segment(d, first))
    };
    let along = on_segment(a + u * guess, second);
    [on_segment(c + v * along, first), along]
}

/// The place that has these shares of a triangle's corners.
#[inline]
pub fn mix([a, b, c]: [Vec3; 3], shares: [f32; 3]) -> Vec3 {
    a + (b - a) * shares[1] + (c - a) * shares[2]
}

/// Where a facet is nearest to the corners and the edges of another: its own shares, and the place on the other.
pub fn between_facets(own: [Vec3; 3], other: [Vec3; 3]) -> ([f32; 3], Vec3) {
    // A segment or a point repeats its last corner.
    let count = |[a, b, c]: [Vec3; 3]| {
        if b != c {
            [3, 3]
        } else if a != b {
            [2, 1]
        } else {
            [1, 0]
        }
    };
    let ([_, own_edges], [other_corners, other_edges]) = (count(own), count(other));
    let corners = other.into_iter().take(other_corners).map(|corner| (on_triangle(corner, own), corner));
    let edges =
        (0..own_edges.max(1)).flat_map(|i| (0..other_edges).map(move |k| (i, k))).map(|(i, k): (usize, usize)| {
            let (j, [c, d]) = ((i + 1) % 3, [other[k], other[(k + 1) % 3]]);
            let ([along, other], mut shares) = (between_segments([own[i], own[j]], [c, d]), [0.0; 3]);
            (shares[i], shares[j]) = (1.0 - along, along);
            (shares, c + (d - c) * other)
        });
    let away = |&(shares, place): &([f32; 3], Vec3)| (mix(own, shares) - place).length_squared();
    corners.chain(edges).fold(([1.0, 0.0, 0.0], other[0]), |best, it| if away(&it) < away(&best) { it } else { best })
}
