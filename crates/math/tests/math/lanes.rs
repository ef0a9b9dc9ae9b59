use heft3d_math::lanes::{BLOCK, Column, Columns, Lanes, Octet, Quat, Real, Simd, SimdError, Sym3, Task, Vec3};
use heft3d_math::{Matrix, Random, portable};

const OPERATIONS: usize = 24;

#[inline(always)]
fn every_operation<T: Real>(a: T, b: T, c: T) -> [T; OPERATIONS] {
    let (mut sum, mut difference, less, more) = (a, a, a.below(b), b.above(c));
    sum += b;
    difference -= b;
    [
        a + b,
        a - b,
        a * b,
        a / b,
        -a,
        sum,
        difference,
        a * b + c,
        a.sqrt(),
        a.abs(),
        a.zero(),
        a.constant(-0.0),
        a.times(0.1),
        a.lesser(b),
        a.greater(b),
        a.within(b, c),
        a.inverse_or_zero(),
        T::angle_of(a, b),
        T::select(less, a, c),
        T::select(more, a, c),
        T::select(!less, a, c),
        T::select(less & more, a, c),
        T::select(less | more, a, c),
        Vec3::new(a, b, c).perpendicular().y,
    ]
}

struct Operate<'a>(&'a [Column; 3], &'a mut [Column; OPERATIONS], &'a mut u32);

impl Task for Operate<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        for at in (0..BLOCK).step_by(L::WIDTH) {
            let [a, b, c] = self.0.load(lanes, at);
            self.1.store::<L>(at, every_operation(a, b, c));
            *self.2 |= L::F::bits(!a.below(b)) << at;
        }
    }
}

/// The bits of a number. IEEE 754 leaves those of a NaN open.
fn bits(number: f32) -> Option<u32> {
    (!number.is_nan()).then(|| number.to_bits())
}

#[test]
fn every_width_gives_the_bits_of_plain_floats() {
    let edges = [0.0, 1e-45, f32::MIN_POSITIVE, 1.0, 3.0, f32::MAX, f32::INFINITY, f32::NAN];
    let edges = [edges, edges.map(|edge| -edge)].concat();
    let mut inputs: Vec<_> = (0..1 << 12).map(|i| [i & 15, i >> 4 & 15, i >> 8].map(|edge| edges[edge])).collect();
    let mut random = Random::new(1);
    inputs.extend((0..1 << 14).map(|_| [(); 3].map(|()| f32::from_bits(random.next_u64() as u32))));
    inputs.extend((0..1 << 14).map(|_| [(); 3].map(|()| random.between(-4.0, 4.0) as f32)));

    for (simd, block) in Simd::available().flat_map(|simd| inputs.chunks(BLOCK).map(move |block| (simd, block))) {
        let (mut columns, mut results, mut mask) = (<[Column; 3]>::default(), [Column::default(); OPERATIONS], 0);
        block.iter().enumerate().for_each(|(lane, &input)| columns.set(lane, input));
        simd.run(Operate(&columns, &mut results, &mut mask));
        for (lane, &[a, b, c]) in block.iter().enumerate() {
            assert_eq!(results.get(lane).map(bits), every_operation(a, b, c).map(bits), "{simd}: {a}, {b}, {c}");
            assert_eq!(mask >> lane & 1 == 0, a < b, "{simd}: {a}, {b}");
        }
        assert_eq!(mask >> BLOCK, 0, "{simd}");
    }
}

#[test]
fn a_tie_or_a_nan_gives_the_other_number() {
    for (first, other) in [(0.0f32, -0.0f32), (-0.0, 0.0), (f32::NAN, 1.0)] {
        assert_eq!([first.lesser(other), first.greater(other)].map(bits), [bits(other); 2]);
    }
}

/// Gathers from the octets in reverse order, and scatters in plain order.
struct Transpose<'a>(&'a [Octet; BLOCK], &'a mut [Column; 8], &'a mut [Octet; BLOCK]);

impl Task for Transpose<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        for at in (0..BLOCK).step_by(L::WIDTH) {
            self.1.store::<L>(at, lanes.gather(|lane| &self.0[BLOCK - 1 - (at + lane)]));
            lanes.scatter(self.1.load(lanes, at), |lane, octet| self.2[at + lane] = octet);
        }
    }
}

#[test]
fn every_width_gathers_and_scatters_each_number_to_its_place() {
    let mut random = Random::new(2);
    let mut octets = [(); BLOCK].map(|()| Octet([(); 8].map(|()| f32::from_bits(random.next_u64() as u32))));
    octets[3].0[..4].copy_from_slice(&[0.0, -0.0, 1e-45, f32::NAN]);
    for simd in Simd::available() {
        let (mut columns, mut scattered) = ([Column::default(); 8], [Octet::default(); BLOCK]);
        simd.run(Transpose(&octets, &mut columns, &mut scattered));
        for (lane, octet) in octets.iter().rev().enumerate() {
            let found = [columns.get(lane), scattered[lane].0].map(|numbers| numbers.map(f32::to_bits));
            assert_eq!(found, [octet.0.map(f32::to_bits); 2], "{simd}");
        }
    }
}

#[test]
fn an_angle_is_within_a_microradian() {
    let mut random = Random::new(3);
    for _ in 0..500_000 {
        let point = random.direction() * portable::exp(random.between(-60.0, 60.0));
        let (x, y) = (point.x as f32, point.y as f32);
        let exact = portable::atan2(y.into(), x.into());
        assert!((f64::from(f32::angle_of(x, y)) - exact).abs() < 1e-6, "{x}, {y}");
        assert!((f64::angle_of(x.into(), y.into()) - exact).abs() < 1e-6, "{x}, {y}");
    }
    let axes = [(0.0, 0.0), (2.0, 0.0), (0.0, 2.0), (-2.0, 0.0), (0.0, -2.0)].map(|(x, y)| f32::angle_of(x, y));
    assert_eq!(axes, [0.0, 0.0, 0.5, 1.0, -0.5].map(|share| share * std::f32::consts::PI));
}

#[test]
fn the_small_types_agree_with_nalgebra() {
    let mut random = Random::new(4);
    for _ in 0..1000 {
        let (p, q, u, v) = (random.rotation(), random.rotation(), random.direction(), random.direction());
        let (turn, vector, axes) = (Quat::narrow(&p), Vec3::narrow(&u), p.to_rotation_matrix().into_inner());
        let tensor = Sym3::from_eigen(turn.axes(), Vec3::narrow(&v));
        let pairs = [
            (vector.cross(Vec3::narrow(&v)), u.cross(&v)),
            ((vector * 3.0).unit_or_zero(), u),
            (turn.rotate(vector), p * u),
            (turn.unrotate(vector), p.inverse() * u),
            ((turn * Quat::narrow(&q).inverse()).normalised().shortest().rotate(vector), p * q.inverse() * u),
            (tensor * vector, axes * Matrix::from_diagonal(&v) * axes.transpose() * u),
        ];
        assert!(pairs.iter().all(|(found, exact)| (found.widen() - exact).norm() < 2e-6), "{pairs:?}");
        let across = vector.perpendicular();
        assert!(across.dot(vector).abs() < 1e-6 && (across.length() - 1.0).abs() < 1e-6 && turn.shortest().w >= 0.0);
    }
}

#[test]
fn an_instruction_set_parses_from_its_name() {
    for simd in Simd::available() {
        assert_eq!(simd.name().parse::<Simd>().unwrap().name(), simd.name());
    }
    assert_eq!("auto".parse::<Simd>().unwrap().name(), Simd::best().name());
    assert_eq!("mmx".parse::<Simd>().unwrap_err(), SimdError::Unknown("mmx".into()));
    let foreign = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    assert_eq!(foreign.parse::<Simd>().unwrap_err(), SimdError::Unavailable(foreign.into()));
}
