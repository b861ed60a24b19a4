"""Random play of Resumão das Regras, against a model of its text that knows nothing of the rule file."""

from collections import Counter
from fractions import Fraction
from math import ceil

from hypothesis.stateful import initialize, precondition, rule
from machines import CHANCE, Playing, budget, conditions, sides_of

TURN, HOUR, DAY = 60, 360, 8640
SLOTS = {"tiny": 0, "clothes": 0, "medium_armour": 2, "heavy_armour": 3, "two_handed": 2, "big": 2, "huge": 3}
BUNDLES = {"ammunition": 20, "coins": 100, "candles": 10, "torches": 3, "chalk": 10}
SPEEDS = [(3, 10, 12), (5, 12, 9), (7, 14, 6), (10, 16, 3)]  # Most slots equipped, most stowed, and Speed.
ARMOURS = {"light_armour": 2, "medium_armour": 4, "heavy_armour": 6}
MELEE_WEAPONS = {"one_handed", "two_handed"}
WEAPONS = MELEE_WEAPONS | {"missile_weapon"}
DEFENCELESS = {"helpless", "paralysed"}
TAKE_A_TURN = {"explore", "rest", "search", "listen", "break_door"}
TAKE_LONGER = {"pass", "camp", "part", "sneak", "next", "end"}
PHASES = ["declare", "move", "missile", "magic", "melee", "morale"]
ATTACKS = {"attack", "shoot", "splash", "push"}
DECLARATIONS = {"charge", "parry", "incant", "retreat"}
LABOURS = {"search", "listen", "forage", "fish", "hunt", "break_door", "force_door", "jump", "prepare_spell"}
SHEETS = {
    "ana": "side=party player=true human=true hp=14 ac=15 str=1 con=1 hold=14",
    "bento": "side=party player=true hp=12 str=2 hold=12",
    "clara": "side=party player=true hp=9 ac=13 dex=2 con=2 hold=13",
    "ogre": "side=foes hp=20 ac=12 bonus=4 attacks=2 morale=10 hold=12",
    "goblin": "side=foes hp=4 morale=7 hold=16",
    "wolf": "side=foes hp=7 ac=11 routine=1d4/1d10 morale=12 hold=14",
}
FALLEN = ["side=foes hp=0 max_hp=5 ac=11 morale=8 hold=15", "side=party player=true hp=-1 max_hp=8 hold=14"]
OUTFIT = (
    "ana sword class=one_handed damage=1d8 held=true|ana dirk class=one_handed damage=1d4 light_weapon=true held=true|"
    "ana backpack|ana bedroll inside=ana.backpack|bento spear class=one_handed damage=1d6 spear=true held=true|"
    "bento torches|bento backpack|bento preserved_rations quantity=8 inside=bento.backpack|"
    "clara bow class=missile_weapon damage=1d6 held=true|clara backpack|clara bedroll inside=clara.backpack|"
    "bento leather|ogre shield|goblin shield|goblin mail"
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
    "set ambient=dark|set ambient=low|set ambient=normal|kindle {item}|kindle bento.torches|"
    "give {a} paralysed|clear {a} paralysed|give {a} dead|clear {a} dead"
)
ARMS = (
    "gear {a} shield|gear {a} shield held=false|gear {a} plate|gear {a} leather|gear {a} bow|gear {a} greatsword|"
    "hand {item} {b}|hand {item} {b}|hand {item} {b} held=true|set {item} held=false|set {item} held=false|"
    "set {item} held=false inside={a}.backpack|set {item} not_worn=true|swap {item}|swap {item}|unpack {item}"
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
    return creature.hp <= 0 or "dead" in creature.has


def is_knocked_out(creature):
    return not is_dead(creature) and creature.bruises >= creature.hp


def is_defenceless(creature):
    return is_knocked_out(creature) or bool(creature.has & DEFENCELESS)


def mend(creature, amount):
    """Heal up to the maximum, and take nothing from one who is above it."""
    creature.hp = max(creature.hp, min(creature.max_hp, creature.hp + amount))


class Resumao(Playing):
    ruleset = "resumao"
    in_turn = ATTACKS | {"move", "cast"}

    @staticmethod
    def blank():
        zeros = dict.fromkeys(["bonus", "str", "dex", "bruises", "morale"], 0)
        days = {"healed_on": set(), "slept_on": set(), "meals": {}}
        return zeros | days | {"attacks": 1, "player": False, "disturbed_at": None, "bruised_at": 0, "blows": []}

    def __init__(self):
        super().__init__()
        self.ambient, self.season = "normal", "spring"
        self.lain, self.points, self.moved_on = 0, Counter(), None
        self.typed_fight()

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
        self.pick(chance, "hurt {a} amount=9|set {a} hp=0|give {a} dead", chance.choice([*foes, None]))
        if chance.random() < 0.5:
            self.play(f"morale foes --seed {chance.randrange(1000)}")
        parrying = [name for name, creature in self.creatures.items() if "parry" in self.deeds(creature)]
        victim = chance.choice([*parrying, None])
        self.pick(chance, "hurt {a} amount=12 nonlethal|give {a} helpless|give {a} paralysed", victim)
        self.newcomer(chance, [*SHEETS.values(), *FALLEN])
        self.fight_on(chance)

    @rule(chance=CHANCE)
    def change_arms(self, chance):
        """Stow, draw, hand over or loot something, and then fight with what is left."""
        bearer = chance.choice([name for name in self.creatures if self.gear(name)] or [*self.creatures])
        for _ in range(3):
            self.pick(chance, ARMS, bearer)
        self.pick(chance, "shoot {a} {b} mod=10|attack {a} {b} mod=10", bearer)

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
        self.pick(chance, "eat {a}|eat {a}|rest|search {a}")
        for _ in range(3):
            self.pick(chance, "camp|camp|camp|camp no_watch|sleep {a}|sleep {a} fire|sleep {a} hours=5|pass {n} hour")

    def leave_the_fight(self, chance):
        if self.fight:
            self.play(f"end --seed {chance.randrange(1000)}")

    @rule(chance=CHANCE)
    def fare_well_or_ill(self, chance):
        for _ in range(2):
            self.pick(chance, FORTUNES)
        creature = chance.choice([*self.creatures.values()])
        hp = chance.choice([-3, 0, 1, creature.bruises + 1, creature.max_hp, creature.max_hp + 2])
        self.play_and_undo(f"set {creature.name} hp={hp}")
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
        return self.is_present(creature) and not is_defenceless(creature)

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

    def held(self, creature, classes):
        return [item for item in self.gear(creature.name).values() if item.get("held") and item.get("class") in classes]

    def shield_in_use(self, creature):
        return next(iter(self.held(creature, {"shield"})), None)

    def shield_bonus(self, creature):
        return 1 if self.shield_in_use(creature) else 0

    def armoured(self, creature):
        """Return the armour class without a shield. One suit counts, and none if the armour class was given."""
        if creature.ac is not None:
            return creature.ac - creature.counted_shield
        gear = self.gear(creature.name).values()
        worn = [item.get("class") for item in gear if not item.get("inside") and not item.get("not_worn")]
        return 10 + next((ARMOURS[kind] for kind in worn if kind in ARMOURS), 0)

    def armour_class(self, creature):
        deeds, total = self.deeds(creature), self.armoured(creature)
        if "flee" not in deeds:
            total += self.shield_bonus(creature)
        if "parry" in deeds:
            total += max(1, creature.str)
        if "charge" in deeds:
            total -= 1
        if self.sight(creature) == "dark":
            total -= 4
        return total

    def can_shoot(self, creature):
        """Say whether a missile weapon is in the hand. A sheet with no weapons at all leaves that to the referee."""
        is_armed = any(item.get("class") in WEAPONS for item in self.gear(creature.name).values())
        return bool(self.held(creature, {"missile_weapon"})) or not is_armed

    def party(self):
        return [each for each in self.creatures.values() if each.side == "party" and self.is_present(each)]

    def typed_set(self, name=None, *_):
        if "hp" in self.given:
            self.creatures[name].hp = int(self.given["hp"])
        self.ambient, self.season = self.given.get("ambient", self.ambient), self.given.get("season", self.season)

    def typed_give(self, name, condition, *_):
        self.creatures[name].has.add(condition)

    def typed_clear(self, name, condition, *_):
        self.creatures[name].has.discard(condition)

    def typed_fight(self, *_):
        self.morale_checks, self.triggers_settled, self.bodies_removed = Counter(), Counter(), Counter()
        self.absent = {name for name, creature in self.creatures.items() if not self.is_present(creature)}
        for creature in self.creatures.values():
            creature.blows = []

    def typed_remove(self, name, *_):
        if name in self.creatures and name not in self.absent and is_dead(self.creatures[name]):
            self.bodies_removed[self.creatures[name].side] += 1
        super().typed_remove(name)

    def morale_triggers(self, side):
        """Return how many checks this fight has called for: one at the first death, and one past half."""
        members = [one for name, one in self.creatures.items() if one.side == side and name not in self.absent]
        dead = sum(map(is_dead, members)) + self.bodies_removed[side]
        if dead == 0:
            return 0
        return 2 if 2 * dead > len(members) + self.bodies_removed[side] else 1

    def is_mistake(self, verb, names):
        if verb == "set" and "inside" in self.given and self.is_within(self.given["inside"], names[0]):
            return True
        if verb == "hurt" and names[0] not in self.creatures:
            return True
        if verb == "order" and self.fight and self.fight["phase"] == "declare":
            return True
        return super().is_mistake(verb, names)

    def is_within(self, inner, outer):
        """Say whether one item is another, or is somewhere inside it."""
        item, container = self.named_item(inner), self.named_item(outer)
        while item and item is not container:
            item = self.rows[item["inside"]["thing"]]["values"] if item.get("inside") else None
        return item is not None

    def is_ready(self, creature, phase, after=()):
        """Say whether a creature may plainly act in a phase, having done nothing this Round but what `after` lists."""
        if not self.can_act(creature) or self.is_surprised(creature):
            return False
        if not self.fight:
            return phase != "declare"
        if not {*self.deeds(creature)} <= {*after}:
            return False
        if phase == "declare":
            return self.fight["phase"] == "declare"
        return creature.name in self.going and self.is_open(phase)

    def is_open(self, phase):
        """Say whether the side has yet to go past a phase. One that was skipped unasked can still be gone back to."""
        if PHASES.index(self.fight["phase"]) <= PHASES.index(phase):
            return True
        deeds = {deed for name in self.going for deed in self.deeds(self.creatures[name])}
        return self.moved_on != (self.clock, self.going) and not deeds & (ATTACKS | {"cast"})

    def typed_next(self, *_):
        self.moved_on = (self.clock, self.going)

    def allows_parry(self, actor, *_):
        return self.is_ready(actor, "declare")

    allows_incant = allows_retreat = allows_parry

    def allows_charge(self, actor, target):
        return self.allows_parry(actor) and self.speed(actor) >= 6 and target is not actor and not is_dead(target)

    def allows_move(self, actor, *_):
        return self.is_ready(actor, "move")

    def allows_cast(self, actor):
        has_declared = not self.fight or "incant" in self.deeds(actor)
        return self.is_ready(actor, "magic", after={"incant"}) and has_declared and self.sight(actor) != "dark"

    def may_strike(self, actor, target):
        return target is not actor and not is_dead(target) and self.deeds(actor).count("attack") < actor.attacks

    def allows_attack(self, actor, target, *_):
        is_ready = self.is_ready(actor, "melee", after={"move", "charge", "retreat", "attack"})
        return is_ready and self.may_strike(actor, target) and "hand" not in self.given

    allows_push = allows_attack

    def allows_splash(self, actor, target):
        is_ready = self.is_ready(actor, "missile", after={"move", "retreat"})
        return is_ready and self.may_strike(actor, target) and "invisible" not in target.has

    def allows_shoot(self, actor, target):
        return self.allows_splash(actor, target) and self.can_shoot(actor)

    def allows_search(self, actor):
        return self.can_act(actor) and not self.fight

    allows_break_door = allows_force_door = allows_jump = allows_prepare_spell = allows_search

    def allows_listen(self, actor, helper):
        return self.allows_search(actor) and self.can_act(helper) and helper is not actor

    def allows_explore(self, *_):
        return not self.fight and any(map(self.can_act, self.party()))

    allows_camp = allows_rest = allows_explore

    def allows_sleep(self, actor, *_):
        return not self.fight and not is_dead(actor) and self.clock // DAY not in actor.slept_on

    def allows_eat(self, actor):
        """Whoever went hungry earlier in the day may eat what has been found since."""
        earlier = actor.meals.get(self.clock // DAY)
        has_food = self.rations(self.rows, actor.side) > 0
        return self.is_present(actor) and (earlier is None or (earlier == "hungry" and has_food))

    def allows_heal(self, target):
        return not is_dead(target)

    allows_save = allows_fall = allows_heal

    def rations(self, rows, side):
        """Return the rations that the present members of a side carry."""
        bearers = [name for name, one in self.creatures.items() if one.side == side and self.is_present(one)]
        keys = [key for name in bearers for key in rows[self.shown[name]["id"]]["values"].get("gear", ())]
        return sum(rows[key]["values"].get("quantity", 1) for key in keys if rows[key]["values"].get("is_food"))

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
        if call.action in ATTACKS:
            self.judge_weapon(call, actor)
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

    def judge_weapon(self, call, actor):
        """Check that a blow is dealt with what is in the hand, or with the next attack of a routine."""
        weapons = self.held(actor, {"missile_weapon"} if call.action == "shoot" else MELEE_WEAPONS)
        choices = [weapon["damage"]["dice"] for weapon in weapons]
        if call.action == "shoot":
            assert self.can_shoot(actor), "a shot with no missile weapon in the hand"
            choices = choices or ["1d6"]
        elif actor.routine and self.given.get("hand") != "off":
            choices = [actor.routine[actor.blows.count(call.clock) % actor.attacks]]
        actor.blows.append(call.clock)
        if "damage" in call.sides:
            assert call.sides["damage"] in map(sides_of, choices or ["1d2"]), f"the damage should be {choices}"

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
        if call.action == "attack" and is_defenceless(target):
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
        """Each trigger calls for one check, and a check that is taken by hand when it is due is that one."""
        side = call.who["side"]
        is_due = self.triggers_settled[side] < self.morale_triggers(side)
        assert is_due or not call.unasked, "morale was rolled with no trigger left"
        self.morale_checks[side] += 1
        if is_due:
            self.triggers_settled[side] += 1

    def on_eat(self, call, actor, target):
        if not call.unasked:
            assert actor.meals.get(call.clock // DAY) != "fed", "two meals in a day"
            actor.meals[call.clock // DAY] = call.outcome

    def on_hurt(self, call, actor, target):
        amount = call.cause.results["damage"] if call.cause else int(self.given["amount"])
        if "nonlethal" in self.words:
            target.bruises += amount
            target.bruised_at = call.clock
        else:
            target.hp -= amount
        if amount:
            self.disturb(target)

    def on_heal(self, call, actor, target):
        assert not is_dead(target)
        if not call.cause:
            mend(target, int(self.given["amount"]))

    def on_camp(self, call, actor, target):
        self.lain += self.table.status["clock"]["rounds"] - self.clock

    def on_sleep(self, call, actor, target):
        """At most 1 HP a day, and none from a night that is broken, short or freezing."""
        if not call.unasked:
            actor.slept_on.add(call.clock // DAY)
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
        actor.bruises = 0
        mend(actor, 1)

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

    def lapse(self):
        """End what has lost its cause: bruises after a day, a parry with the power to act, absence on a return."""
        for name, creature in self.creatures.items():
            if self.clock >= creature.bruised_at + DAY:
                creature.bruises = 0
            if "parry" in self.deeds(creature) and not self.can_act(creature):
                self.deeds(creature).remove("parry")
            if self.is_present(creature):
                self.absent.discard(name)

    def check_morale_due(self, side):
        name = side["name"]
        able = [creature for creature in self.creatures.values() if creature.side == name and self.can_act(creature)]
        can_break = any(0 < creature.morale < 12 for creature in able)
        if self.triggers_settled[name] >= self.morale_triggers(name):
            assert not side["card"].get("morale_due"), "morale is due with no trigger left"
        elif can_break and self.morale_checks[name] < 2:
            assert side["card"].get("morale_due"), "a death calls for morale"

    def check_swap(self, word):
        """Check that what was taken up is in the hand, and that a shield sheathes no weapon that leaves it a hand."""
        item, owner = self.named_item(word), word.partition(".")[0]
        assert item.get("held")
        for key, other in self.gear(owner).items():
            if item.get("class") == "shield" and other.get("class") == "one_handed":
                assert other == self.rows_before[key]["values"], "a shield put a sword away"

    def check_time(self, verb, passed):
        if verb in TAKE_A_TURN:
            assert passed == TURN or self.has_run_out("blessed"), "it takes one Turn"
        elif verb not in TAKE_LONGER:
            assert passed == 0, "it takes no time"

    def check(self, verb, clock, fought):
        self.lapse()
        self.check_time(verb, self.clock - clock)
        if verb == "swap":
            self.check_swap(self.words[0])
        for side in self.status["sides"] if self.fight else ():
            self.check_morale_due(side)
        for name, each in self.creatures.items():
            card, has = self.shown[name]["card"], conditions(self.shown[name])
            assert card["hp"] == each.hp and ("dead" in has) == is_dead(each), name
            assert ("unconscious" in has) == is_knocked_out(each), name
            assert Fraction(card["speed"]) == self.speed(each) and 0 <= card["exhaustion"] <= 4, name
            assert card["defence"] == self.armour_class(each), name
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
