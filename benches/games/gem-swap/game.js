/*
 * Gem Swap: two players share one tray of gems, and take turns to swap neighbours.
 * Three or more in a line vanish, the gems above fall, and new ones drop in.
 * Skulls hurt the other player, hearts heal, and the colours charge a spell.
 * A line of four or more earns another turn.
 */

const meta = {
    countdown: 15,
    opponents: [
        { name: "Magpie", depth: 1, breadth: 1 },
        { name: "Jeweller", depth: 2, breadth: 6 }
    ]
};

const EMPTY = 0;
const SKULL = 1;
const HEART = 2;
const GEM_KINDS = 6;
const GEM_NAMES = { 1: "skull", 2: "heart", 3: "ruby", 4: "topaz", 5: "jade", 6: "opal" };
const LINE_BONUS = { 3: 0, 4: 2, 5: 5 };
const SETTINGS = { size: 8, health: 90, spellCost: 14, spellDamage: 7, maxTurns: 200, turnTime: 450 };

/* Tray */

function makeTray(size) {
    const tray = {};
    tray.size = size;
    tray.gems = [];
    for (let col = 0; col < size; col++) {
        tray.gems[col] = [];
        for (let row = 0; row < size; row++) {
            tray.gems[col][row] = EMPTY;
        }
    }
    return tray;
}

function cloneTray(tray) {
    const copy = { size: tray.size, gems: [] };
    for (let col = 0; col < tray.gems.length; col++) {
        copy.gems.push(tray.gems[col].slice());
    }
    return copy;
}

function gemAt(tray, col, row) {
    return tray.gems[col] ? tray.gems[col][row] : EMPTY;
}

function swapGems(tray, move) {
    const held = tray.gems[move.from.col][move.from.row];
    tray.gems[move.from.col][move.from.row] = tray.gems[move.to.col][move.to.row];
    tray.gems[move.to.col][move.to.row] = held;
}

function countAlike(tray, cell, dCol, dRow) {
    const gem = gemAt(tray, cell.col, cell.row);
    let count = 0;
    while (gemAt(tray, cell.col + dCol * (count + 1), cell.row + dRow * (count + 1)) === gem) count++;
    return count;
}

function isInLine(tray, cell) {
    if (!gemAt(tray, cell.col, cell.row)) return false;
    return countAlike(tray, cell, -1, 0) + countAlike(tray, cell, 1, 0) >= 2 ||
        countAlike(tray, cell, 0, -1) + countAlike(tray, cell, 0, 1) >= 2;
}

function isLegal(tray, move) {
    if (!gemAt(tray, move.from.col, move.from.row) || !gemAt(tray, move.to.col, move.to.row)) return false;
    swapGems(tray, move);
    const legal = isInLine(tray, move.from) || isInLine(tray, move.to);
    swapGems(tray, move);
    return legal;
}

function listMoves(tray) {
    const moves = [];
    for (let col = 0; col < tray.size; col++) {
        for (let row = 0; row < tray.size; row++) {
            const across = { from: { col: col, row: row }, to: { col: col + 1, row: row } };
            const up = { from: { col: col, row: row }, to: { col: col, row: row + 1 } };
            if (isLegal(tray, across)) moves.push(across);
            if (isLegal(tray, up)) moves.push(up);
        }
    }
    return moves;
}

function findLines(tray) {
    const lines = [];
    for (const vertical of [false, true]) {
        for (let i = 0; i < tray.size; i++) {
            let start = 0;
            while (start < tray.size) {
                const gem = vertical ? tray.gems[i][start] : tray.gems[start][i];
                let end = start + 1;
                while (end < tray.size && (vertical ? tray.gems[i][end] : tray.gems[end][i]) === gem) end++;
                if (gem !== EMPTY && end - start >= 3) {
                    const line = { gem: gem, cells: [] };
                    for (let j = start; j < end; j++) {
                        line.cells.push(vertical ? { col: i, row: j } : { col: j, row: i });
                    }
                    lines.push(line);
                }
                start = end;
            }
        }
    }
    return lines;
}

// Row 0 is the bottom. Without g nothing drops in, which is how the computer looks ahead.
function dropGems(tray, g) {
    for (let col = 0; col < tray.size; col++) {
        const column = [];
        for (const gem of tray.gems[col]) {
            if (gem !== EMPTY) column.push(gem);
        }
        while (column.length < tray.size) column.push(g ? 1 + g.random(GEM_KINDS) : EMPTY);
        tray.gems[col] = column;
    }
}

function cascade(tray, g) {
    const haul = { gems: {}, chain: 0, extraTurn: false };
    let lines = findLines(tray);
    while (lines.length) {
        haul.chain++;
        for (const line of lines) {
            const length = line.cells.length;
            haul.gems[line.gem] = (haul.gems[line.gem] || 0) + length + LINE_BONUS[min(length, 5)];
            if (length > 3) haul.extraTurn = true;
            for (const cell of line.cells) tray.gems[cell.col][cell.row] = EMPTY;
        }
        dropGems(tray, g);
        lines = findLines(tray);
    }
    return haul;
}

function freshTray(g) {
    while (true) {
        const tray = makeTray(SETTINGS.size);
        dropGems(tray, g);
        cascade(tray, g);
        if (listMoves(tray).length > 0) return tray;
    }
}

/* Players */

function makePlayer(name) {
    const player = {};
    player.name = name;
    player.health = SETTINGS.health;
    player.mana = { ruby: 0, topaz: 0, jade: 0, opal: 0 };
    player.selected = null;
    return player;
}

function clonePlayer(player) {
    const copy = {};
    for (const field of keys(player)) copy[field] = player[field];
    copy.mana = {};
    for (const colour of keys(player.mana)) copy.mana[colour] = player.mana[colour];
    return copy;
}

function applyHaul(haul, player, rival) {
    for (let gem = 1; gem <= GEM_KINDS; gem++) {
        const amount = haul.gems[gem];
        if (!amount) continue;
        if (gem === SKULL) {
            rival.health -= amount + haul.chain - 1;
        } else if (gem === HEART) {
            player.health = min(SETTINGS.health, player.health + div(amount, 2));
        } else {
            const colour = GEM_NAMES[gem];
            player.mana[colour] += amount;
            while (player.mana[colour] >= SETTINGS.spellCost) {
                player.mana[colour] -= SETTINGS.spellCost;
                rival.health -= SETTINGS.spellDamage;
            }
        }
    }
}

/* Computer */

function worth(player) {
    if (player.health <= 0) return -1000;
    let total = player.health * 3;
    for (const colour of keys(player.mana)) total += player.mana[colour];
    return total;
}

// Tries every move on a copy, and gives the outcomes with the best first.
function rankMoves(tray, player, rival) {
    const ranked = [];
    for (const move of listMoves(tray)) {
        const outcome = { move: move, tray: cloneTray(tray), player: clonePlayer(player), rival: clonePlayer(rival) };
        swapGems(outcome.tray, move);
        const haul = cascade(outcome.tray, null);
        applyHaul(haul, outcome.player, outcome.rival);
        outcome.again = haul.extraTurn;
        outcome.score = worth(outcome.player) - worth(outcome.rival) + (haul.extraTurn ? 6 : 0);

        let place = ranked.length;
        while (place > 0 && ranked[place - 1].score < outcome.score) {
            ranked[place] = ranked[place - 1];
            place--;
        }
        ranked[place] = outcome;
    }
    return ranked;
}

function bot(g, owner) {
    const game = g.state;
    if (game.order[game.current] !== owner) return {};
    const level = meta.opponents[g.cpu[owner]];
    const candidates = rankMoves(game.tray, game.players[game.current], game.players[1 - game.current]).slice(0, level.breadth);
    let choice = null;
    for (const candidate of candidates) {
        if (level.depth > 1 && candidate.rival.health > 0) {
            const replies = candidate.again
                ? rankMoves(candidate.tray, candidate.player, candidate.rival)
                : rankMoves(candidate.tray, candidate.rival, candidate.player);
            if (replies.length > 0) candidate.score = candidate.again ? replies[0].score : -replies[0].score;
        }
        if (choice === null || candidate.score > choice.score) choice = candidate;
    }
    return { move: choice.move };
}

/* Match */

// A person taps one gem, and then its neighbour.
function readMove(player, input, size) {
    if (input.move) return input.move;
    if (!input.touches) return null;
    for (let i = 0; i < input.touches.length; i++) {
        const touch = input.touches[i];
        if (!touch.pressed) continue;
        const cell = { col: div(touch.x * size, input.w), row: size - 1 - div(touch.y * size, input.h) };
        const first = player.selected;
        player.selected = cell;
        if (first && abs(first.col - cell.col) + abs(first.row - cell.row) === 1) return { from: first, to: cell };
    }
    return null;
}

function setup(g) {
    g.state = {
        tray: freshTray(g),
        order: ["player1", "player2"],
        players: [makePlayer("Left"), makePlayer("Right")],
        current: g.random(2),
        turns: 0,
        clock: 0,
        history: ""
    };
}

function tick(g, input) {
    const game = g.state;
    const seat = game.order[game.current];
    const player = game.players[game.current];
    const rival = game.players[1 - game.current];
    const move = readMove(player, input[seat], game.tray.size);
    let again = false;

    if (move && isLegal(game.tray, move)) {
        swapGems(game.tray, move);
        const haul = cascade(game.tray, g);
        applyHaul(haul, player, rival);
        again = haul.extraTurn;
        game.history += player.name + " " + move.from.col + move.from.row + "-" + move.to.col + move.to.row + "; ";
        g.effect("cleared", haul);
        if (listMoves(game.tray).length === 0) game.tray = freshTray(g);
    } else if (++game.clock < SETTINGS.turnTime) {
        return;
    }

    player.selected = null;
    game.clock = 0;
    game.turns++;
    if (!again) game.current = 1 - game.current;
    if (rival.health <= 0) g.winMatch(seat);
    else if (game.turns >= SETTINGS.maxTurns) g.drawMatch();
}
