//! examples/reversi between CPUs, with the same board and the same search.

use std::ops::{Deref, Index, IndexMut};

use super::{Conclusion, Dice};

type Square = u8;
type Colour = i8;

const EMPTY: Colour = 0;
const BLACK: Colour = 1;
const WHITE: Colour = -1;
const WALL: Colour = 2;
const PASS: Square = 0;
const STEPS: [i8; 8] = [-11, -10, -9, -1, 1, 9, 10, 11];
const CORNERS: [[Square; 4]; 4] = [[11, 12, 21, 22], [18, 17, 28, 27], [81, 82, 71, 72], [88, 87, 78, 77]];
const FLIP_TICKS: u32 = 3;
const PASS_TICKS: u32 = 30;
const INFINITE: i32 = 1_000_000;
const DISC_VALUE: i32 = 1000;
const MOBILITY_VALUE: i32 = 5;
const MAX_STEPS: usize = 1900;
const MAX_PLIES: usize = 20;

struct Opponent {
    depth: usize,
    solve_at: i32,
    whim: i32,
    delay: u32,
}

const OPPONENTS: [Opponent; 3] = [
    Opponent { depth: 1, solve_at: 0, whim: 40, delay: 24 },
    Opponent { depth: 3, solve_at: 6, whim: 6, delay: 15 },
    Opponent { depth: 4, solve_at: 8, whim: 3, delay: 10 },
];

const WEIGHT: [i8; 100] = {
    let quarter = [[120, -25, 14, 6], [-25, -50, -4, -3], [14, -4, 4, 1], [6, -3, 1, 0]];
    let folded = [0, 1, 2, 3, 3, 2, 1, 0];
    let (mut weight, mut cell) = ([0; 100], 0);
    while cell < 64 {
        weight[11 + cell / 8 * 10 + cell % 8] = quarter[folded[cell / 8]][folded[cell % 8]];
        cell += 1;
    }
    weight
};

/// By falling weight.
const SQUARES: [Square; 64] = {
    let (mut squares, mut cell) = ([0; 64], 0);
    while cell < 64 {
        let (square, mut at) = (11 + cell / 8 * 10 + cell % 8, cell);
        while at > 0 && WEIGHT[squares[at - 1] as usize] < WEIGHT[square] {
            squares[at] = squares[at - 1];
            at -= 1;
        }
        squares[at] = square as Square;
        cell += 1;
    }
    squares
};

#[derive(Clone, Copy)]
struct Squares {
    items: [Square; 64],
    length: u8,
}

impl Squares {
    const NONE: Squares = Squares { items: [PASS; 64], length: 0 };

    fn push(&mut self, square: Square) {
        self.items[usize::from(self.length % 64)] = square;
        self.length += 1;
    }
}

impl Deref for Squares {
    type Target = [Square];

    fn deref(&self) -> &[Square] {
        &self.items[..usize::from(self.length % 64)]
    }
}

/// Has a place for every `u8`, so that no index needs a check.
#[derive(Clone)]
struct Board([Colour; 256]);

impl Index<Square> for Board {
    type Output = Colour;

    fn index(&self, square: Square) -> &Colour {
        &self.0[usize::from(square)]
    }
}

impl IndexMut<Square> for Board {
    fn index_mut(&mut self, square: Square) -> &mut Colour {
        &mut self.0[usize::from(square)]
    }
}

impl Board {
    fn new() -> Board {
        let mut board = Board([WALL; 256]);
        SQUARES.into_iter().for_each(|square| board[square] = EMPTY);
        (board[44], board[55], board[45], board[54]) = (WHITE, WHITE, BLACK, BLACK);
        board
    }

    #[inline(always)]
    fn traps(&self, square: Square, step: i8, colour: Colour) -> bool {
        let mut there = square.wrapping_add_signed(step);
        if self[there] != -colour {
            return false;
        }
        while self[there] == -colour {
            there = there.wrapping_add_signed(step);
        }
        self[there] == colour
    }

    fn legal_moves(&self, colour: Colour) -> Squares {
        let mut moves = Squares::NONE;
        for square in SQUARES {
            if self[square] == EMPTY && STEPS.iter().any(|&step| self.traps(square, step, colour)) {
                moves.push(square);
            }
        }
        moves
    }

    fn play(&mut self, square: Square, colour: Colour, turned: &mut Squares) {
        turned.length = 0;
        if square == PASS {
            return;
        }
        self[square] = colour;
        for step in STEPS {
            if self.traps(square, step, colour) {
                let mut there = square.wrapping_add_signed(step);
                while self[there] != colour {
                    self[there] = colour;
                    turned.push(there);
                    there = there.wrapping_add_signed(step);
                }
            }
        }
    }

    fn take_back(&mut self, square: Square, turned: &[Square]) {
        if square != PASS {
            self[square] = EMPTY;
            turned.iter().for_each(|&disc| self[disc] = -self[disc]);
        }
    }

    fn count(&self, colour: Colour) -> i32 {
        self.0[..100].iter().map(|&disc| u8::from(disc == colour)).sum::<u8>().into()
    }

    fn evaluate(&self, colour: Colour) -> i32 {
        let mut sum: i16 =
            self.0.iter().zip(WEIGHT).map(|(&disc, weight)| i16::from(disc) * i16::from(weight)).sum();
        for [_, beside @ ..] in CORNERS.into_iter().filter(|corner| self[corner[0]] != EMPTY) {
            for square in beside {
                sum += i16::from(self[square]) * i16::from(8 - WEIGHT[usize::from(square)]);
            }
        }
        i32::from(sum) * i32::from(colour)
    }
}

#[derive(Clone, Copy)]
struct Ply {
    moves: Squares,
    turned: Squares,
    index: usize,
    alpha: i32,
    beta: i32,
}

fn search(mut board: Board, mut side: Colour, moves: Squares, bonus: &[i32; 64], depth: usize) -> Square {
    let mut plies =
        [Ply { moves, turned: Squares::NONE, index: 0, alpha: -INFINITE, beta: INFINITE }; MAX_PLIES];
    let (mut ply, mut best) = (0, moves[0]);
    for _ in 0..MAX_STEPS {
        let here = &mut plies[ply];
        let mut value = if let Some(&square) = here.moves.get(here.index).filter(|_| here.alpha < here.beta) {
            board.play(square, side, &mut here.turned);
            if ply + 1 >= depth {
                let own = i32::from(here.moves.length);
                let mobility = own - ply.checked_sub(1).map_or(0, |parent| plies[parent].moves.length.into());
                board.evaluate(side) + mobility * MOBILITY_VALUE
            } else {
                let mut replies = board.legal_moves(-side);
                if replies.is_empty() && square == PASS {
                    (board.count(side) - board.count(-side)) * DISC_VALUE
                } else {
                    if replies.is_empty() {
                        replies.push(PASS);
                    }
                    let shift = if ply == 0 { bonus[here.index] } else { 0 };
                    let (alpha, beta) = (shift - here.beta, shift - here.alpha);
                    (ply, side) = (ply + 1, -side);
                    let next = &mut plies[ply];
                    (next.moves, next.index, next.alpha, next.beta) = (replies, 0, alpha, beta);
                    continue;
                }
            }
        } else if ply == 0 {
            break;
        } else {
            (ply, side) = (ply - 1, -side);
            -here.alpha
        };
        let here = &mut plies[ply];
        let tried = here.moves[here.index];
        board.take_back(tried, &here.turned);
        if ply == 0 {
            value += bonus[here.index];
        }
        if value > here.alpha {
            here.alpha = value;
            if ply == 0 {
                best = tried;
            }
        }
        here.index += 1;
    }
    best
}

enum Phase {
    Choosing { legal: Squares, luck: [u8; 64] },
    Flipping { last: Square, turned: Squares },
    Passing,
    Counting,
}

fn begin_turn(board: &Board, colour: Colour, dice: &mut Dice) -> Phase {
    let (legal, mut luck) = (board.legal_moves(colour), [0; 64]);
    luck[..legal.len()].fill_with(|| dice.roll(100) as u8);
    match legal.is_empty() {
        false => Phase::Choosing { legal, luck },
        true if board.legal_moves(-colour).is_empty() => Phase::Counting,
        true => Phase::Passing,
    }
}

fn choose(me: &Opponent, board: &Board, colour: Colour, legal: Squares, luck: [u8; 64]) -> Square {
    if let [only] = *legal {
        return only;
    }
    let empties = board.count(EMPTY);
    let depth = if empties <= me.solve_at { empties as usize * 2 + 2 } else { me.depth };
    let whim = me.whim + if empties > 54 { 20 } else { 0 };
    search(board.clone(), colour, legal, &luck.map(|roll| i32::from(roll) * whim / 100), depth)
}

pub fn play(seed: u64, opponents: [u32; 2]) -> Conclusion {
    let (mut dice, mut board) = (Dice::new(seed), Board::new());
    let first_seat = if dice.roll(2) == 1 { WHITE } else { BLACK };
    let (mut colour, mut timer, mut ticks) = (BLACK, 0, 0);
    let mut phase = begin_turn(&board, colour, &mut dice);
    loop {
        (timer, ticks) = (timer + 1, ticks + 1);
        let is_turn_over = match &phase {
            &Phase::Choosing { legal, luck } => {
                let me = &OPPONENTS[opponents[usize::from(colour != first_seat)] as usize];
                if timer > me.delay {
                    let (last, mut turned) = (choose(me, &board, colour, legal, luck), Squares::NONE);
                    board.play(last, colour, &mut turned);
                    (phase, timer) = (Phase::Flipping { last, turned }, 0);
                }
                false
            }
            Phase::Flipping { last, turned } => {
                let ring = |disc: &Square| {
                    u32::from((disc % 10).abs_diff(last % 10).max((disc / 10).abs_diff(last / 10)))
                };
                timer % FLIP_TICKS == 0 && turned.iter().all(|disc| ring(disc) * FLIP_TICKS != timer)
            }
            Phase::Passing => timer >= PASS_TICKS,
            Phase::Counting => {
                let discs = [board.count(first_seat), board.count(-first_seat)];
                if timer as i32 >= discs[0].max(discs[1]) {
                    return Conclusion::new(discs, ticks, board.0[..100].iter().copied());
                }
                false
            }
        };
        if is_turn_over {
            (colour, timer) = (-colour, 0);
            phase = begin_turn(&board, colour, &mut dice);
        }
    }
}
