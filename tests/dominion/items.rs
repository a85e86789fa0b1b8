//! The cost and the rule of every card, event and project. table.rs explains the scripts.

use crate::figures::game_with;
use crate::position::{Position, check};

macro_rules! items {
    ($($item:ident costs $cost:literal { $($script:literal)+ })+) => {
        const COSTS: &[(&str, u32)] = &[$((stringify!($item), $cost)),+];
        $(#[test] fn $item() { $(check("", $script);)+ })+
    };
}

#[test]
fn every_item_is_tested_here_and_sells_at_its_cost() {
    let game = game_with("");
    let names = Position::new(game).names;
    assert_eq!(names.len(), COSTS.len());
    for name in names {
        let test = name.to_lowercase().replace(' ', "_");
        let (_, cost) = COSTS.iter().find(|it| it.0 == test).unwrap_or_else(|| panic!("{name} has no test"));
        let buy = if ["Plan", "Banquet"].contains(&&*name) { format!("{name} for Smithy") } else { name };
        let mut table = Position::new(game);
        table.run("begin; buys: 2");
        if let Some(less) = cost.checked_sub(1) {
            table.run(&format!("coins: {less}; buy {buy}; coins = {less}; buys = 2"));
        }
        let left = u32::from(buy == "Borrow");
        table.run(&format!("coins: {cost}; buy {buy}; coins = {left}"));
    }
}

// A Copper is junk only in a deck with more than 7 in Treasures, so some scripts put Gold out of the way.
items! {
    copper costs 0 { "hand: 2 Copper; begin; coins = 2; play = 2 Copper" }
    silver costs 3 { "hand: Silver; begin; coins = 2; supply Silver = 39" }
    gold costs 6 { "hand: Gold; begin; coins = 3; supply Gold = 29" }
    estate costs 2 { "hand: Estate; begin; hand = Estate; points = 1" }
    duchy costs 5 { "hand: Duchy; points = 3; supply Duchy = 7" }
    province costs 8 { "hand: Province; points = 6; supply Province = 7" }
    curse costs 0 { "hand: Curse; points = -1; supply Curse = 9" }

    candlestick_maker costs 2 { "hand: Candlestick Maker; begin; actions = 1; buys = 2; coffers = 1; coins = 0" }
    chapel costs 2 {
        "hand: Chapel, Curse, 2 Estate, 2 Copper; deck: 3 Gold; begin; trash = Curse, 2 Estate, Copper; coins = 1"
        "hand: Chapel, 3 Copper, Duchy; deck: 2 Gold; begin; trash = 2 Copper; hand = Duchy"
    }
    courtyard costs 2 {
        "hand: Courtyard; deck: Smithy, Gold, Estate, Duchy; begin; deck = Smithy, Duchy; hand = Estate"
        "hand: Courtyard, Silver; deck: Gold, Gold, Gold; begin; deck = Gold; coins = 8"
        "hand: Courtyard; deck: Gold, Gold, Estate; begin; deck = Estate; coins = 6"
        "hand: Courtyard; begin; deck = nothing"
    }
    moat costs 2 {
        "hand: Moat; deck: 3 Estate; begin; hand = 2 Estate; actions = 0"
        "hand: Witch; rival hand: Moat; begin; rival discard = nothing; rival hand = Moat"
        "hand: Militia; rival hand: Moat, 4 Copper; begin; coins = 2; rival hand = Moat, 4 Copper"
        "hand: Council Room; rival hand: Moat; rival deck: Gold; begin; rival hand = Moat, Gold"
    }
    monastery costs 2 {
        "hand: Monastery, Estate, 3 Copper; deck: 5 Gold; begin; buys: 2; buy Silver; trash = nothing;
         buy Copper; trash = Estate, Copper; discard = Monastery, Silver, 3 Copper"
        "hand: Monastery, Estate; deck: 5 Gold; begin; pass; trash = nothing"
    }
    ratcatcher costs 2 {
        "hand: Ratcatcher; deck: Duchy, 5 Gold, 2 Estate, 3 Silver; begin; hand = Duchy; actions = 1;
         tavern = Ratcatcher; pass; pass; tavern = Ratcatcher;
         pass; pass; trash = Estate; tavern = nothing; play = Ratcatcher, 3 Silver"
    }
    fishing_village costs 3 {
        "hand: Fishing Village; begin; actions = 2; coins = 1; pass; pass; actions = 2; coins = 1"
    }
    gear costs 3 {
        "hand: Gear, Moat, Gold; deck: 2 Gold, 5 Estate; begin; setAside = Moat; coins = 9; durations = Gear;
         pass; hand = 5 Estate; pass; setAside = nothing; play = Gear, Moat, 2 Gold"
        "hand: Gear, 3 Moat; begin; setAside = 2 Moat"
        "hand: Gear; deck: 2 Gold; begin; setAside = nothing; durations = nothing; play = Gear, 2 Gold"
    }
    ghost_town costs 3 {
        "deck: 7 Estate; begin; coins: 3; buys: 2; buy Ghost Town; hand = Ghost Town;
         pass; durations = Ghost Town; pass; hand = 6 Estate; actions = 2; play = Ghost Town"
    }
    lookout costs 3 {
        "hand: Lookout; deck: Gold, Estate, Copper, Curse; begin; trash = Estate; discard = Copper;
         deck = Gold, Curse; reveal = nothing; actions = 1"
        "hand: Lookout; deck: Gold; discard: Curse; begin; trash = Curse; discard = Gold; deck = nothing"
        "hand: Lookout; deck: 3 Gold; begin; hand = Lookout"
    }
    steward costs 3 {
        "hand: Steward, 3 Estate; deck: 3 Duchy; begin; trash = 2 Estate; hand = Estate"
        "hand: Steward, Estate; deck: 3 Duchy; begin; trash = nothing; hand = Estate, 2 Duchy"
    }
    village costs 3 {
        "hand: Village; deck: 2 Estate; begin; hand = Estate; actions = 2"
        "hand: Smithy, Smithy, Village, Smithy; begin; play = Village, 2 Smithy; hand = Smithy"
    }
    caravan costs 4 { "hand: Caravan; deck: 8 Estate; begin; hand = Estate; actions = 1; pass; pass; hand = 6 Estate" }
    gardens costs 4 {
        "deck: 2 Gardens, 27 Copper; supply Province: 0; begin; pass; scores = [4, 0]; supply Gardens = 6"
        "deck: 2 Gardens, 28 Copper; supply Province: 0; begin; pass; scores = [6, 0]"
    }
    militia costs 4 {
        "hand: Militia; rival hand: Gold, Estate, Smithy, Copper, Silver; begin; coins = 2;
         rival hand = Gold, Smithy, Silver; rival discard = Estate, Copper"
        "hand: Militia; rival hand: 3 Estate; begin; rival hand = 3 Estate"
    }
    moneylender costs 4 {
        "hand: Moneylender, 2 Copper; begin; trash = Copper; coins = 4"
        "hand: Moneylender, Silver; begin; trash = nothing; coins = 2"
    }
    ranger costs 4 {
        "hand: Ranger; deck: Ranger, 10 Estate; begin; buys = 2; journeyFaceUp = false; hand = nothing;
         pass; pass; journeyFaceUp = true; hand = 9 Estate"
    }
    smithy costs 4 { "hand: Smithy; deck: 4 Estate; begin; hand = 3 Estate; actions = 0; supply Smithy = 9" }
    spice_merchant costs 4 {
        "hand: Spice Merchant, Copper; deck: 3 Estate; begin; trash = Copper; hand = 2 Estate; actions = 1; coins = 0"
        "hand: Spice Merchant, Copper, 2 Gold; deck: Estate; begin; coins = 8; buys = 2; actions = 0; deck = Estate"
        "hand: Spice Merchant; deck: Estate; begin; deck = Estate; actions = 0"
    }
    buried_treasure costs 5 {
        "hand: Buried Treasure; begin; coins = 0; buys = 1; pass; pass; coins = 3; buys = 2"
        "begin; coins: 5; buy Buried Treasure; durations = Buried Treasure; pass; coins = 3; buys = 2"
    }
    council_room costs 5 {
        "hand: Council Room; deck: 5 Estate; rival deck: 2 Gold; begin; hand = 4 Estate; buys = 2; rival hand = Gold"
    }
    den_of_sin costs 5 {
        "deck: 8 Estate; begin; coins: 5; buy Den of Sin; durations = Den of Sin; pass; hand = 7 Estate"
    }
    distant_lands costs 5 {
        "hand: 2 Distant Lands; points = 0; begin; tavern = Distant Lands; points = 4; supply Distant Lands = 6;
         pass; pass; tavern = 2 Distant Lands; points = 8"
    }
    festival costs 5 { "hand: Festival; begin; actions = 2; buys = 2; coins = 2" }
    laboratory costs 5 { "hand: Laboratory; deck: Laboratory, 4 Estate; begin; hand = 3 Estate; actions = 1" }
    market costs 5 { "hand: Market; deck: 2 Estate; begin; hand = Estate; actions = 1; buys = 2; coins = 1" }
    merchant_guild costs 5 {
        "hand: Merchant Guild; begin; coins = 1; buy Copper; coffers = 0; buy Copper; coffers = 2"
        "hand: Village, Village, Merchant Guild, Merchant Guild, Trading Post, 2 Curse; begin; gains = 1;
         buy Copper; pass; coffers = 2"
    }
    merchant_ship costs 5 { "hand: Merchant Ship; begin; coins = 2; actions = 0; pass; pass; coins = 2" }
    spices costs 5 {
        "hand: Spices; begin; coins = 2; buys = 2; coffers = 0"
        "begin; coins: 5; buy Spices; coffers = 2"
    }
    trading_post costs 5 {
        "hand: Trading Post, 3 Estate; begin; trash = 2 Estate; play = Trading Post, Silver"
        "hand: Trading Post, Estate, Gold; begin; hand = Trading Post, Estate"
    }
    wharf costs 5 {
        "hand: Wharf; deck: 2 Duchy, 7 Estate, 5 Curse; begin; hand = 2 Duchy; buys = 2;
         pass; durations = Wharf; discard = 2 Duchy;
         pass; hand = 7 Estate; buys = 2; actions = 1; play = Wharf;
         pass; discard = Wharf, 2 Duchy, 7 Estate; pass; hand = 5 Curse; buys = 1"
    }
    witch costs 5 {
        "hand: Witch; deck: 3 Estate; begin; hand = 2 Estate; rival discard = Curse; rival points = -1; gains = 0"
        "supply Curse: 0; hand: Witch; begin; rival discard = nothing; supply Curse = 0"
    }
    harem costs 6 { "hand: Harem; begin; coins = 2; points = 2; supply Harem = 7" }
    trade_route costs 3 {
        "hand: Trade Route, 2 Estate; begin; trash = Estate; buys = 2; coins = 0; actions = 0"
        "rival begin; coins: 11; buys: 4; buy Estate; buy Estate; buy Gardens; buy Silver; pass;
         hand: Trade Route, Curse; begin; trash = Curse; coins = 2"
        "hand: Trade Route, Gold; begin; hand = Trade Route; buys = 1"
    }
    trader costs 4 {
        "hand: Trader, Curse, Estate; begin; trash = Estate; discard = 2 Silver; gains = 2"
        "hand: Trader, Curse; begin; trash = Curse; discard = nothing"
        "hand: Trader, Gold; begin; hand = Trader; buys: 3; buy Copper; discard = Silver; gains = 1;
         buy Moat; discard = Silver, Moat"
        "supply Curse: 1; hand: Witch; rival hand: Trader; begin; rival discard = Silver; rival points = 0;
         supply Curse = 1; supply Silver = 39; emptyPiles = 0"
        "supply Silver: 0; hand: Witch; rival hand: Trader; begin; rival discard = Curse"
    }

    borrow costs 0 {
        "deck: 10 Estate; begin; buy Borrow; coins = 1; buys = 1; buy Borrow; coins = 1; pass; hand = 4 Estate;
         pass; pass; hand = 5 Estate"
    }
    save costs 1 {
        "hand: Moat, 2 Smithy, 2 Copper; deck: 8 Estate; begin; buy Save; setAside = Smithy; buys = 1;
         buy Save; coins = 1; pass; hand = Smithy, 5 Estate; setAside = nothing"
        "hand: Gear, 3 Moat, Copper; deck: 7 Estate; begin; buy Save; setAside = 3 Moat;
         pass; hand = Moat, 5 Estate; setAside = 2 Moat"
        "begin; coins: 1; buy Save; pass; hand = nothing"
    }
    banquet costs 3 {
        "deck: 5 Estate; begin; coins: 3; buy Banquet for Gold; buy Banquet for Duchy; coins = 3;
         buy Banquet for Witch; discard = 2 Copper, Witch"
    }
    expedition costs 3 {
        "deck: 20 Copper; begin; coins: 6; buys: 2; buy Expedition; buy Expedition; hand = 9 Copper;
         pass; pass; hand = 5 Copper"
    }
    plan costs 3 {
        "hand: 3 Estate; begin; coins: 20; buys: 9; buy Plan for Silver; coins = 20; buy Plan for Smithy;
         buy Village; trash = nothing; buy Smithy; trash = Estate;
         buy Plan for Village; buy Smithy; trash = Estate; coins: 3; buy Village; trash = 2 Estate"
    }
    trade costs 5 {
        "hand: 3 Estate; begin; coins: 10; buys: 3; buy Trade; trash = 2 Estate; discard = 2 Silver;
         buy Trade; trash = 3 Estate; discard = 3 Silver"
    }

    city_gate costs 3 {
        "owns City Gate; hand: Estate, Gold; deck: Gold, Duchy; begin; coins = 6; deck = Estate, Duchy"
        "owns City Gate; hand: Witch, Moat; deck: Gold, Duchy, Curse; begin; hand = Moat, Duchy; deck = Curse"
    }
    pageant costs 3 {
        "owns Pageant; hand: Gold; begin; pass; coffers = 1"
        "owns Pageant; hand: Gold; begin; buy Silver; coffers = 0"
        "begin; coins: 7; buys: 2; buy Pageant; buy Pageant; coins = 4; pass; coffers = 1; rival coffers = 0"
    }
    star_chart costs 3 {
        "owns Star Chart; hand: Market; discard: 20 Copper, Gold, 20 Silver; begin; play = Market, Gold"
        "owns Star Chart; hand: Market; deck: Estate; discard: Gold; begin; hand = Estate"
    }
    silos costs 4 {
        "owns Silos; hand: 2 Copper, Silver; deck: 3 Gold; begin; discard = 2 Copper; coins = 8"
        "owns Silos; hand: 2 Copper, 2 Gold; deck: 2 Estate; begin; discard = nothing; coins = 8"
    }
    guildhall costs 5 {
        "owns Guildhall; begin; coins: 9; buys: 4; buy Estate; coffers = 0; buy Silver; coffers = 1;
         buy Banquet for Smithy; coffers = 3"
    }
    crop_rotation costs 6 {
        "owns Crop Rotation; hand: Harem, 2 Estate; deck: 3 Duchy; begin; discard = Estate; hand = Estate, 2 Duchy"
        "owns Crop Rotation; hand: Curse; deck: 2 Duchy; begin; hand = Curse"
    }
}
