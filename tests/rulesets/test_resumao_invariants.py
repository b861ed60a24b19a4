"""Random play of Resumão das Regras, against a model of its text that knows nothing of the rule file."""

from collections import Counter
from fractions import Fraction
from math import ceil

from hypothesis.stateful import initialize, precondition, rule
from machines import CHANCE, Playing, budget, conditions

TURN, HOUR, DAY = 60, 360, 8640
SLOTS = {"tiny": 0, "clothes": 0, "medium_armour": 2, "heavy_armour": 3, "two_handed": 2, "big": 2, "huge": 3}
BUNDLES = {"ammunition": 20, "coins": 100, "candles": 10, "torches": 3, "chalk": 10}
SPEEDS = [(3, 10, 12), (5, 12, 9), (7, 14, 6), (10, 16, 3)]  # Most slots equipped, most stowed, and Speed.
ATTACKS = {"attack", "shoot", "splash", "push"}
DECLARATIONS = {"charge", "parry", "incant", "retreat"}
LABOURS = {"search", "listen", "forage", "fish", "hunt", "break_door", "force_door", "jump", "prepare_spell"}
SHEETS = {
    "ana": "side=party player=true human=true hp=14 ac=15 str=1 con=1 hold=14",
    "bento": "side=party player=true hp=12 ac=13 str=2 hold=12",
    "clara": "side=party player=true hp=9 ac=13 dex=2 con=2 hold=13",
    "ogre": "side=foes hp=20 ac=12 bonus=4 attacks=2 morale=10 hold=12",
    "goblin": "side=foes hp=4 ac=10 morale=7 hold=16",
    "wolf": "side=foes hp=7 ac=11 morale=12 hold=14",
}
OUTFIT = (
    "ana sword class=one_handed damage=1d8 held=true|ana dirk class=one_handed damage=1d4 light_weapon=true held=true|"
    "ana backpack|ana bedroll inside=ana.backpack|bento spear class=one_handed damage=1d6 spear=true held=true|"
    "bento torches|bento backpack|bento preserved_rations quantity=8 inside=bento.backpack|"
    "clara bow class=missile_weapon damage=1d6 held=true|clara backpack|clara bedroll inside=clara.backpack"
)
DECLARES = "charge {a} {b}|parry {a}|incant {a}|incant {a}|retreat {a}|retreat {a} flee|unpack {item}"
ACTS = (
    "attack {a} {b}|attack {a} {b}|attack {a} {b}|attack {a} {b} nonlethal|attack {a} {b} hand=off|shoot {a} {b}|"
    "shoot {a} {b} range=long cover=2|splash {a} {b}|push {a} {b}|cast {a}|move {a}|move {a}|move {a} running|"
    "move {a} engaged|move {a} swimming|swap {item}|unpack {item}|attack party|attack foes|parry {a}"
)
FORTUNES = (
    "hurt {a} amount={n}|hurt {a} amount={n} nonlethal|hurt {a} amount=12 nonlethal|heal {a} amount={n}|"
    "fall {a} metres={n}|cold {a}|save {a} kind=hold|give {a} helpless|give {a} blind|give {a} invisible|"
    "clear {a} helpless|clear {a} blind|clear {a} invisible|clear {a} unconscious|give {a} blessed 1 go|"
    "set ambient=dark|set ambient=low|set ambient=normal|kindle {item}|kindle bento.torches"
)
ERRANDS = (
    "explore|explore mapped|rest|pass {n} turn|pass {n} hour|pass 1 day|travel|travel forced|travel hexes=1|"
    "search {a}|listen {a} {b}|forage {a}|fish {a}|hunt {a}|break_door {a}|force_door {a}|jump {a} metres={n}|"
    "prepare_spell {a}|encounter|wait|part|sneak|eat {a}|set place=wilderness|set place=wilderness|set place=dungeon|"
    "set place=settlement|set season=winter|set season=summer|set terrain=hard|set freezing=true|set freezing=false"
)
LOADS = (
    "gear {a} plate class=heavy_armour|gear {a} mail class=medium_armour|gear {a} shield|gear {a} sack|"
    "gear {a} backpack|gear {a} chest class=big|gear {a} pike class=two_handed damage=1d10 held=true|"
    "gear {a} coins quantity={n}50|gear {a} coins quantity={n}01 inside={a}.backpack|gear {a} winter_clothes|"
    "gear {a} rope quantity={n} inside={a}.backpack|gear {a} sack|gear {a} pots quantity={n} inside={a}.sack|"
    "gear {a} arrows class=ammunition quantity={n}0|gear {a} bell class=tiny|gear {a} candles|hand {item} {b}|"
    "hand 1 {item} {b}|remove {item}|set {item} held=true|set {item} held=false|set {item} inside={a}.backpack|"
    "set {item} inside={a}.sack|unpack {item}|swap {item}|kindle {item}"
)


def is_dead(creature):
    return creature.hp <= 0


class Resumao(Playing):
    ruleset = "resumao"
    in_turn = ATTACKS | {"move", "cast"}

    @staticmethod
    def blank():
        zeros = dict.fromkeys(["bonus", "str", "dex", "bruises", "morale"], 0)
        return zeros | {"attacks": 1, "player": False, "has": set(), "healed_on": set(), "disturbed_at": None}

    def __init__(self):
        super().__init__()
        self.ambient, self.season = "normal", "spring"
        self.lain, self.points, self.morale_checks, self.bereaved = 0, Counter(), Counter(), set()

    @initialize(chance=CHANCE)
    def start(self, chance):
        for line in [f"add {name} {sheet}" for name, sheet in SHEETS.items()] + [
            f"gear {each}" for each in OUTFIT.split("|")
        ]:
            assert self.play(line)
        self.pick(chance, "set place=wilderness|set place=dungeon")

    @rule(chance=CHANCE)
    def fight_on(self, chance):
        if not self.fight:
            self.pick(chance, "encounter party foes|encounter party foes ambush|wait|note nothing")
            self.say(chance, "fight")
        for _ in range(3):
            if self.fight["phase"] == "declare":
                for _ in range(3):
                    self.pick(chance, DECLARES)
            else:
                self.take_a_go(chance, self.someone(chance))
            self.play(f"next --seed {chance.randrange(1000)}")

    def take_a_go(self, chance, actor):
        if "incant" in self.deeds(self.creatures[actor]):
            self.pick(chance, "cast {a}|cast {a}|move {a}|save {a} kind=hold|hurt {a} amount=1", actor)
            self.pick(chance, "cast {a}", actor)
        elif actor == "ana" and chance.random() < 0.4:
            self.pick(chance, "attack ana {b} hand=main")
            self.pick(chance, "attack ana {b} hand=off")
        elif chance.random() < 0.4:
            self.pick(chance, "move {a}|move {a} running", actor)
        for _ in range(2):
            self.pick(chance, ACTS, actor)

    @precondition(lambda self: self.fight)
    @rule(chance=CHANCE)
    def meddle(self, chance):
        self.pick(chance, "order foes|order party|order {a} after {b}|camp|sleep {a}|explore|pass 1 turn|search {a}")
        self.pick(chance, "hurt {a} amount=9|hurt goblin amount=4|move party|shoot foes|parry party")
        self.fight_on(chance)

    @rule(chance=CHANCE)
    def draw_blood(self, chance):
        """Hurt someone in mid-fight: a death calls for morale, and a knock-out leaves a go to one who cannot act."""
        self.fight_on(chance)
        foes = [name for name, each in self.creatures.items() if each.morale and not is_dead(each)]
        self.pick(chance, "hurt {a} amount=9", chance.choice([*foes, None]))
        self.pick(chance, "hurt {a} amount=12 nonlethal|give {a} helpless")
        self.newcomer(chance, [*SHEETS.values()])
        self.fight_on(chance)

    @rule(chance=CHANCE)
    def spend_the_day(self, chance):
        self.leave_the_fight(chance)
        for _ in range(3):
            self.pick(chance, ERRANDS)

    @rule(chance=CHANCE)
    def spend_the_night(self, chance):
        """Camp with the wounded, who have something to gain. A broken night takes several camps."""
        self.leave_the_fight(chance)
        self.pick(chance, "hurt {a} amount=2")
        for _ in range(3):
            self.pick(chance, "camp|camp|camp|camp no_watch|sleep {a}|sleep {a} fire|sleep {a} hours=5|pass {n} hour")

    def leave_the_fight(self, chance):
        if self.fight:
            self.play(f"end --seed {chance.randrange(1000)}")

    @rule(chance=CHANCE)
    def fare_well_or_ill(self, chance):
        for _ in range(2):
            self.pick(chance, FORTUNES)
        if chance.random() < 0.3 or sum(map(self.can_act, self.creatures.values())) < 4:
            self.newcomer(chance, [*SHEETS.values()])

    @rule(chance=CHANCE)
    def load_up(self, chance):
        bearer = chance.choice([*self.creatures][:3])
        for _ in range(4):
            self.pick(chance, LOADS, bearer)

    def is_present(self, creature):
        return not is_dead(creature) and "fled" not in conditions(self.shown[creature.name])

    def can_act(self, creature):
        return self.is_present(creature) and not creature.has & {"unconscious", "helpless"}

    def is_surprised(self, creature):
        return any(side["name"] == creature.side and "surprised" in conditions(side) for side in self.status["sides"])

    def owed_a_go(self, creature):
        """Whoever parries has nothing to wait for."""
        return self.can_act(creature) and not self.is_surprised(creature) and "parry" not in self.deeds(creature)

    def sight(self, creature):
        items = [row["values"] for row in self.rows.values() if row.get("kind") == "item"]
        is_lit = any("+lit" in each and not each.get("inside") for each in items)
        return "dark" if "blind" in creature.has else "normal" if is_lit else self.ambient

    def load(self, creature):
        """Slots equipped and stowed, once the limits on containers and hands are seen to hold."""
        gear, places, bundles, hands = self.gear(creature.name), Counter(), Counter(), 0
        inside = {key: (each.get("inside") or {}).get("thing") for key, each in gear.items()}
        in_use = {key: gear[key].get("class") for key in inside.values() if key}
        for key, each in gear.items():
            kind, count = each.get("class"), each.get("quantity", 1)
            if kind in BUNDLES:
                bundles[inside[key], kind] += count
            elif key not in in_use:
                places[inside[key]] += count * SLOTS.get(kind, 1)
            if kind in ("big", "huge"):
                assert not inside[key]
                hands += 2
            elif kind == "sack":
                hands += key in in_use
            elif each.get("held") or ("+lit" in each and not inside[key]):
                hands += 2 if kind == "two_handed" else 1
        for (place, kind), count in bundles.items():
            places[place] += ceil(count / BUNDLES[kind])
        equipped, containers = places.pop(None, 0), Counter(in_use.values())
        assert equipped <= 10 and places.total() <= 16 and all(each <= 10 for each in places.values())
        assert hands <= 2 and containers <= Counter(backpack=1, sack=2)
        return equipped, places.total()

    def march(self, creature):
        equipped, stowed = self.load(creature)
        return next(speed for most, most_stowed, speed in SPEEDS if equipped <= most and stowed <= most_stowed)

    def speed(self, creature):
        march = self.march(creature)
        return {"normal": march, "low": march / 2, "dark": 3}[self.sight(creature)]

    def armour_class(self, creature):
        deeds, gear = self.deeds(creature), self.gear(creature.name).values()
        shields = sum(each.get("class") == "shield" and each.get("held", False) for each in gear)
        stance = max(1, creature.str) * ("parry" in deeds) - ("charge" in deeds) - shields * ("flee" in deeds)
        return creature.ac + stance - 4 * (self.sight(creature) == "dark")

    def party(self):
        return [each for each in self.creatures.values() if each.side == "party" and self.is_present(each)]

    def typed_set(self, *_):
        self.ambient, self.season = self.given.get("ambient", self.ambient), self.given.get("season", self.season)

    def typed_give(self, name, condition, *_):
        self.creatures[name].has.add(condition)

    def typed_clear(self, name, condition, *_):
        self.creatures[name].has.discard(condition)

    def typed_fight(self, *_):
        self.morale_checks, self.bereaved = Counter(), set()

    def witness(self, call):
        is_gear_work = call.action in ("swap", "unpack", "kindle")
        actor = self.creatures.get(self.words[0].split(".")[0] if is_gear_work else call.who.get("actor"))
        if call.cause or call.unasked:
            return
        if call.action in (LABOURS - {"force_door", "jump", "prepare_spell"}) | {"camp", "explore", "travel", "rest"}:
            assert not self.fight, "there is no time for that in a Round"
        if not (is_gear_work or call.action in self.in_turn | DECLARATIONS | LABOURS):
            return
        assert self.can_act(actor), "the dead, the unconscious and the helpless do nothing"
        if call.action in LABOURS or call.action == "kindle" or not self.fight:
            return
        assert not self.is_surprised(actor)
        deeds = self.deeds(actor)
        deed = "flee" if "flee" in self.words else "off hand" if self.given.get("hand") == "off" else call.action
        deeds += [deed, *["run"] * (deed == "move" and ("running" in self.words or "flee" in deeds))]
        deeds += ["main hand"] * (self.given.get("hand") == "main")
        self.judge_round(actor, Counter(deeds))
        assert call.action not in DECLARATIONS or self.fight["phase"] == "declare"
        assert deed != "move" or not ATTACKS & {*deeds}, "movement comes first"

    def judge_round(self, actor, deeds):
        attacks = sum(deeds[each] for each in ATTACKS)
        assert attacks + deeds["cast"] <= actor.attacks and deeds["off hand"] <= deeds["main hand"], deeds
        assert deeds["move"] <= 1 and sum(deeds[each] for each in DECLARATIONS | {"flee"}) <= 1, deeds
        assert deeds["cast"] <= deeds["incant"] and not (deeds["incant"] and deeds["move"]), deeds
        assert not (attacks and any(deeds[each] for each in ("parry", "incant", "flee", "run", "swap"))), deeds
        assert not deeds["unpack"] or deeds.total() == 1, deeds

    def on_charge(self, call, actor, target):
        assert self.speed(actor) >= 6

    def on_move(self, call, actor, target):
        if call.cause or not self.fight:
            return
        deeds = self.deeds(actor)
        pace = 3 if "run" in deeds else 0.5 if "retreat" in deeds or "engaged" in self.words else 1
        assert Fraction(call.results["metres"]) == self.speed(actor) * pace / (2 if "swimming" in self.words else 1)

    def on_attack(self, call, actor, target):
        assert not is_dead(target) and target is not actor
        if call.action == "attack" and target.has & {"helpless", "unconscious"}:
            assert call.outcome == "hit"
        elif self.fight:
            assert (call.outcome == "hit") == (call.results["total"] >= self.armour_class(target))
        if call.outcome == "hit":
            self.disturb(target)

    def on_shoot(self, call, actor, target):
        assert "invisible" not in target.has
        self.on_attack(call, actor, target)

    on_splash = on_shoot

    def on_push(self, call, actor, target):
        if call.outcome != "miss":
            self.disturb(target)

    def on_save(self, call, actor, target):
        face = call.faces["total"]
        passes = face == 20 or (face > 1 and face - 4 * (self.sight(actor) == "dark") >= actor.hold)
        assert (call.outcome == "success") == passes
        if not passes:
            self.disturb(actor)

    def disturb(self, creature):
        if "incant" in self.deeds(creature):
            creature.disturbed_at = self.clock

    def on_cast(self, call, actor, target):
        assert self.sight(actor) != "dark"
        if self.fight:
            assert (call.outcome == "spell_lost") == (actor.disturbed_at == self.clock)

    def on_morale(self, call, actor, target):
        """Once at the first death and once past half."""
        self.morale_checks[call.who["side"]] += 1
        assert call.who["side"] in self.bereaved and self.morale_checks[call.who["side"]] <= 2

    def on_hurt(self, call, actor, target):
        amount = call.cause.results["damage"] if call.cause else int(self.given["amount"])
        if "nonlethal" in self.words:
            target.bruises += amount
        else:
            self.bereaved |= {target.side} if 0 < target.hp <= amount else set()
            target.hp -= amount
        if 0 < target.hp <= target.bruises:
            target.has.add("unconscious")
        if amount:
            self.disturb(target)

    def on_heal(self, call, actor, target):
        assert not is_dead(target)
        if not call.cause:
            target.hp = min(target.max_hp, target.hp + int(self.given["amount"]))

    def on_camp(self, call, actor, target):
        self.lain += self.table.status["clock"]["rounds"] - self.clock

    def on_sleep(self, call, actor, target):
        """At most 1 HP a day, and none from a night that is broken, short or freezing."""
        if call.outcome != "rested":
            return
        camp = call.cause
        assert not (self.fight or call.unasked or is_dead(actor) or "hours" in self.given)
        assert not camp or (camp.outcome == "morning" and self.lain >= 6 * HOUR), "healed by a broken or short night"
        has_bedroll = any(each["name"].startswith("bedroll") for each in self.gear(actor.name).values())
        assert self.season != "winter" or has_bedroll or (camp.results["fire"] if camp else "fire" in self.words)
        day = (self.table.status["clock"]["rounds"] - bool(camp)) // DAY
        assert day not in actor.healed_on, "healed twice in a day"
        actor.healed_on.add(day)
        actor.hp = min(actor.max_hp, actor.hp + 1)

    def on_explore(self, call, actor, target):
        if call.who["side"] == "party":
            assert Fraction(call.results["metres"]) == min(map(self.speed, self.party())) * (
                10 if "mapped" in self.words else 3
            )

    def on_travel(self, call, actor, target):
        """No day's march is longer than a forced one at the best Speed: 12 points, at 2 or more a hex."""
        self.points[self.clock // DAY] += 2 * call.results["hexes"]
        assert self.points[self.clock // DAY] <= 12 + 3  # Up to 3 were paid the day before.
        assert call.results["points_left"] <= min(map(self.march, self.party()))

    def check(self, verb, clock, fought):
        for name, each in self.creatures.items():
            card, has = self.shown[name]["card"], conditions(self.shown[name])
            assert card["hp"] == each.hp <= each.max_hp and ("dead" in has) == is_dead(each), name
            assert is_dead(each) or ("unconscious" in has) == ("unconscious" in each.has), name
            assert Fraction(card["speed"]) == self.speed(each) and 0 <= card["exhaustion"] <= 4, name
            assert not self.fight or card["defence"] == self.armour_class(each), name
            assert "fled" not in has or (0 < each.morale < 12 and not each.player), name
        if verb in ("gear", "hand", "unpack") and (bearer := self.creatures.get(self.words[0].split(".")[0])):
            sheet = self.table.sheet(bearer.name)
            assert (sheet["equipped"], sheet["stowed"]) == self.load(bearer)
        if verb == "end":
            assert self.clock > clock and self.clock % TURN == 0, "an encounter takes at least a Turn"
        if any(call.action == "camp" and call.outcome == "morning" for call in self.calls):
            self.lain = 0


TestResumao = Resumao.TestCase
TestResumao.settings = budget(examples=8, steps=12)
