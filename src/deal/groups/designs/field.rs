//! Finite fields, and rings that are products of them.

/// The field with a prime power of elements. Each is numbered by its polynomial's coefficients, as the
/// digits of a number.
#[derive(Debug)]
struct Field {
    prime: usize,
    order: usize,
    /// The powers of a generator, and for each element but 0 which of those it is.
    powers: Vec<usize>,
    logarithms: Vec<usize>,
}

impl Field {
    fn new(prime: usize, order: usize) -> Self {
        let mut field = Self { prime, order, powers: Vec::new(), logarithms: vec![0; order] };
        // Each candidate says what the variable's first power that is too high equals. The right one
        // makes the variable a generator.
        for reduction in (1..order).filter(|it| it % prime != 0) {
            let times_variable = |&element: &usize| {
                let (top, shifted) = (element * prime / order, element * prime % order);
                Some((0..top).fold(shifted, |sum, _| field.add(sum, reduction)))
                    .filter(|&it| it != 1)
            };
            field.powers = std::iter::successors(Some(1), times_variable).collect();
            if field.powers.len() == order - 1 {
                break;
            }
        }
        field.powers.iter().enumerate().for_each(|(power, &it)| field.logarithms[it] = power);
        field
    }

    fn add(&self, a: usize, b: usize) -> usize {
        let units = std::iter::successors(Some(1), |unit| Some(unit * self.prime));
        let digit = |unit: usize| (a / unit + b / unit) % self.prime * unit;
        units.take_while(|&unit| unit < self.order).map(digit).sum()
    }

    fn multiply(&self, a: usize, b: usize) -> usize {
        let power = (self.logarithms[a] + self.logarithms[b]) % (self.order - 1);
        if a == 0 || b == 0 { 0 } else { self.powers[power] }
    }
}

/// The product of one field for each prime that divides its order.
#[derive(Debug)]
pub(super) struct Ring(Vec<Field>);

impl Ring {
    pub(super) fn new(order: usize) -> Self {
        let (mut fields, mut left) = (Vec::new(), order);
        for prime in 2..=order {
            let mut power = 1;
            while left.is_multiple_of(prime) {
                (left, power) = (left / prime, power * prime);
            }
            fields.extend((power > 1).then(|| Field::new(prime, power)));
        }
        Self(fields)
    }

    /// How many slopes there are whose differences can all be divided by.
    pub(super) fn slopes(&self) -> usize {
        self.0.iter().map(|field| field.order).min().unwrap_or(0)
    }

    /// `offset + slope × x`, where the slope is that element of each field.
    pub(super) fn line(&self, offset: usize, slope: usize, x: usize) -> usize {
        let add_part = |(sum, unit): (usize, usize), field: &Field| {
            let [offset, x] = [offset, x].map(|it| it / unit % field.order);
            (sum + field.add(offset, field.multiply(slope, x)) * unit, unit * field.order)
        };
        self.0.iter().fold((0, 1), add_part).0
    }
}
