"""Random play of Hora do Combate, against a model of its text that knows nothing of the rule file."""

from hypothesis.stateful import initialize, precondition, rule
from machines import CHANCE, Playing, budget, conditions, sides_of

HOUR = 600
BLOWS = {"attack", "shoot", "touch", "break_object"}
MANOEUVRES = {"maneuver", "overrun", "trip", "disarm"}
STANDARD = BLOWS | MANOEUVRES | {"feint"}
SHEETS = {
    "iara": "side=party hp=24 level=3 bonus=3 str=2 dex=1 con=2 speed=9 ride=4 trained_rider=true",
    "joca": "side=party hp=15 level=4 dex=3 speed=9 deception=9 accelerated=true quick_mount=true",
    "lia": "side=party hp=11 ac=13 level=2 con=-3 speed=6 medicine=5 hands_free=true",
    "horse": "side=party hp=20 speed=15 str=3",
    "elf": "side=foes hp=18 speed=12 routine=1d4/1d6/1d10 hands_free=true quick_mount=true",
    "troll": "side=foes hp=30 ac=15 level=5 bonus=4 str=4 speed=12 attacks=2 damage=1d8",
    "bandit": "side=foes hp=7 bonus=1 dex=-1 con=-5 speed=9",
}
FALLEN = [
    "side=foes hp=0 max_hp=12 speed=9",
    "side=party hp=-2 max_hp=9 speed=9",
    "side=foes hp=-4 max_hp=8 speed=9",
]
OUTFIT = "iara mail|iara sword|iara shield|joca bow held=true|lia buckler|troll shield|bandit plate"
ACTS = (
    "attack {a} {b}|attack {a} {b}|attack {a} {b} flanking|attack {a} {b} distance={n}|shoot {a} {b}|"
    "shoot {a} {b} engaged|touch {a} {b}|maneuver {a} {b}|overrun {a} {b}|trip {a} {b}|disarm {a} {b}|feint {a} {b}|"
    "break_object {a} hp=5|move {a}|move {a}|move {a}|chore {a}|chore {a} {item}|chore {a} task=stand_up|"
    "first_aid {a} {b}|mount {a} horse|mount {a} {b}|mount {a}|guide_mount {a}|cast_mounted {a} spell_level=1"
)
FORTUNES = (
    "hurt {a} amount={n}|hurt {a} amount={n} severity=high|hurt {a} amount=0|heal {a} amount={n}|heal {a} amount=20|"
    "rest {a} infirmary|rest {a} infirmary|rest {a}|rest {a} infirmary hours=7|rest {a} infirmary interrupted|"
    "bleed {a}|bleed_out {a}|surprise {a}|give {a} prone|give {a} poisoned 1 go|pass {n} round|attack party|"
    "attack foes|give {a} prone|clear {a} prone|give {a} dead|clear {a} dead"
)
TRAPPINGS = (
    "gear {a} sword|gear {a} bow damage=1d6 ranged=true held=true|gear {a} mail armor=2|"
    "gear {a} buckler shield=1 held=true|hand {item} {b}|remove {item}|set {a} cover=partial|set {a} cover=total|"
    "set {a} cover=none|set {a} concealment=partial|set {a} concealment=total|set {a} concealment=none|"
    "set {a} side=foes|set {a} side=party"
)
ARMS = (
    "gear {a} plate|gear {a} leather|gear {a} shield|gear {a} greatsword|gear {a} greatsword held=true|gear {a} bow|"
    "hand {item} {b}|hand {item} {b}|hand {item} {b} held=true|set {item} held=false|set {item} held=false|"
    "set {item} held=true|set {item} not_worn=true|chore {a} {item}|chore {a} {item}|disarm {a} {b} mod=20"
)


def is_dead(creature):
    return 2 * creature.hp <= -creature.max_hp or "dead" in creature.has


def is_up(creature):
    return creature.hp > 0 and not is_dead(creature)


def is_armour(item):
    return bool(item.get("armor"))


class Hora(Playing):
    ruleset = "hora-do-combate"
    in_turn = STANDARD | {"move", "chore", "first_aid", "mount"}

    @staticmethod
    def blank():
        return (
            dict.fromkeys(["bonus", "str", "dex", "con", "ride", "medicine"], 0)
            | dict.fromkeys(["accelerated", "hands_free", "trained_rider", "quick_mount", "bleeding"], False)
            | {"level": 1, "attacks": 1, "mount": None, "cover": "none", "concealment": "none", "severity": "low"}
            | {"feints": {}, "checks": [], "fell_at": 0, "carried_after": None, "guided_at": None, "blows": []}
        )

    @initialize(chance=CHANCE)
    def start(self, chance):
        for name, sheet in SHEETS.items():
            assert self.play(f"add {name} {sheet}")
        for item in OUTFIT.split("|"):
            assert self.play(f"gear {item}")
        self.play(f"mount {chance.choice([*SHEETS])} horse")
        self.say(chance, "fight")

    @rule(chance=CHANCE)
    def take_a_go(self, chance):
        if not self.fight and chance.random() < 0.7:
            self.say(chance, "fight")
        actor = self.someone(chance)
        for _ in range(chance.randint(1, 3)):
            self.pick(chance, ACTS, actor)
        self.play(f"next --seed {chance.randrange(1000)}")

    @rule(chance=CHANCE)
    def feint_and_strike(self, chance):
        """Feint and strike, with modifiers that make the feint likely to work, and the blow to miss without it."""
        up = [name for name, each in self.creatures.items() if is_up(each)]
        pair = f"{self.someone(chance)} {chance.choice(up or [*self.creatures])}"
        self.say(chance, f"feint {pair} mod=10")
        for _ in range(chance.choice([1, 1, 2]) * len(self.creatures) if self.fight else 0):
            self.play(f"next --seed {chance.randrange(1000)}")
            if pair.split()[0] in self.going and chance.random() < 0.7:
                break
        self.say(chance, f"attack {pair} mod=-6")

    @rule(chance=CHANCE)
    def ride(self, chance):
        actor = self.someone(chance)
        if not self.creatures[actor].mount:
            self.pick(chance, "mount {a} horse|mount {a} {b}", actor)
        for _ in range(3):
            self.pick(
                chance, "move {a}|move {a}|attack {a} {b}|shoot {a} {b}|mount {a}|chore {a}", self.someone(chance)
            )
        self.play(f"next --seed {chance.randrange(1000)}")

    @rule(chance=CHANCE)
    def fare_well_or_ill(self, chance):
        hurt = [name for name, each in self.creatures.items() if each.hp < each.max_hp and not is_dead(each)]
        if self.fight and chance.random() < 0.3:
            self.say(chance, "end")
        for _ in range(2):
            self.pick(chance, FORTUNES, chance.choice([*hurt, None]))

    @rule(chance=CHANCE)
    def come_to_a_threshold(self, chance):
        each = chance.choice([*self.creatures.values()])
        left = chance.choice([1, 0, 0, -1, 1 - each.max_hp // 2, -(each.max_hp // 2)])
        if chance.random() < 0.5:
            line = f"hurt {each.name} amount={max(0, each.hp - left)}"
        else:
            line = f"set {each.name} hp={chance.choice([left, left, 3, each.max_hp + 2])}"
        self.play_and_undo(f"{line} --seed {chance.randrange(1000)}")
        self.pick(chance, f"first_aid {{a}} {each.name}|pass 2 round|next", self.someone(chance))

    @rule(chance=CHANCE)
    def change_the_table(self, chance):
        if chance.random() < 0.4 or sum(map(is_up, self.creatures.values())) < 3:
            self.newcomer(chance, [*SHEETS.values(), *FALLEN])
        self.pick(chance, TRAPPINGS)

    @rule(chance=CHANCE)
    def change_arms(self, chance):
        """Stow, draw, hand over or loot something, and then fight with what is left."""
        bearer = self.next_to_go(chance)
        for _ in range(2):
            self.pick(chance, ARMS, bearer)
        self.pick(
            chance,
            "shoot {a} {b} mod=10|shoot {a} {b} mod=10|attack {a} {b} mod=10|break_object {a} hp=5 ranged",
            bearer,
        )

    @rule(chance=CHANCE)
    def go_sprawling(self, chance):
        actor = self.next_to_go(chance)
        self.pick(chance, "give {a} prone|give {a} prone|trip {a} {b} mod=20", actor)
        self.pick(chance, "move {a}|move {a}|mount {a} horse|overrun {a} {b}|chore {a} task=stand_up", actor)

    @precondition(lambda self: self.fight)
    @rule(chance=CHANCE)
    def reorder_or_end(self, chance):
        self.pick(chance, "order {a}|order {a} after {b}|order {b} before {a}|order foes|end", self.someone(chance))

    def next_to_go(self, chance):
        """Return someone who is likely to have an action left."""
        if self.fight:
            self.play(f"next --seed {chance.randrange(1000)}")
        return self.someone(chance)

    def owed_a_go(self, creature):
        return is_up(creature)

    def rider(self, mount):
        return next((each for each in self.creatures.values() if each.mount == mount.name), None)

    def held(self, creature):
        return [item for item in self.gear(creature.name).values() if item.get("held")]

    def shield_in_use(self, creature):
        """Return the first shield in the hand. A two-handed weapon leaves no hand for one."""
        if any(item.get("two_handed") for item in self.held(creature)):
            return None
        return next((item for item in self.held(creature) if item.get("shield")), None)

    def shield_bonus(self, creature):
        shield = self.shield_in_use(creature)
        return shield["shield"] if shield else 0

    def armour_class(self, creature):
        """One suit and one shield count. A given armour class changes only with the shield."""
        if creature.ac is not None:
            return creature.ac - creature.counted_shield + self.shield_bonus(creature)
        gear = self.gear(creature.name).values()
        suit = next((item["armor"] for item in gear if is_armour(item) and not item.get("not_worn")), 0)
        return 10 + creature.level // 2 + creature.dex + suit + self.shield_bonus(creature)

    def weapon(self, creature, ranged):
        """Return the dice of the first such weapon in the hand, or None."""
        weapons = [item for item in self.held(creature) if item.get("damage")]
        return next((item["damage"]["dice"] for item in weapons if item.get("ranged", False) == ranged), None)

    def can_shoot(self, creature):
        """Say whether a missile weapon is in the hand. A sheet with no weapons at all leaves that to the referee."""
        is_armed = any(item.get("damage") for item in self.gear(creature.name).values())
        return bool(self.weapon(creature, ranged=True)) or not is_armed

    def unseat(self, creature):
        """Part a rider or a mount from the other."""
        (self.rider(creature) or creature).mount = None

    def put_hp(self, creature, hp):
        """Change hit points, with all that follows from that by any route."""
        was_dying = creature.hp <= 0 and not is_dead(creature)
        creature.hp = hp
        self.settle(creature, was_dying)

    def settle(self, creature, was_dying):
        if creature.hp > 0 or is_dead(creature):
            creature.bleeding = False
        elif not was_dying:
            creature.bleeding, creature.fell_at = True, self.clock
        if not is_up(creature):
            self.unseat(creature)

    def typed_add(self, name, *_):
        super().typed_add(name)
        self.settle(self.creatures[name], was_dying=False)

    def typed_set(self, name, *_):
        if "hp" in self.given:
            self.put_hp(self.creatures[name], int(self.given["hp"]))
        elif name in self.creatures:
            vars(self.creatures[name]).update(self.given)

    def typed_give(self, name, condition, *_):
        creature = self.creatures[name]
        creature.has.add(condition)
        if condition == "prone":
            self.unseat(creature)
        if condition == "dead":
            self.settle(creature, was_dying=False)

    def typed_clear(self, name, condition, *_):
        creature = self.creatures[name]
        creature.has.discard(condition)
        if condition == "dead":
            self.settle(creature, was_dying=False)

    def typed_fight(self, *_):
        for creature in self.creatures.values():
            creature.blows = []

    def typed_end(self, *_):
        for creature in self.creatures.values():
            creature.cover = creature.concealment = "none"
            creature.has.discard("prone")

    def typed_remove(self, name, *_):
        if name in self.creatures and (rider := self.rider(self.creatures[name])):
            rider.mount = None
        super().typed_remove(name)

    def is_mistake(self, verb, names):
        return ("horse" in names and "horse" not in self.creatures) or super().is_mistake(verb, names)

    def has_action(self, creature, kind):
        """Say whether a "blow", a "standard" or a "move" action is plainly left. A ridden mount may be balking."""
        if not is_up(creature) or self.rider(creature):
            return False
        if not self.fight:
            return True
        deeds = self.deeds(creature)
        if creature.name not in self.going or (creature.mount and deeds):
            return False
        if kind == "blow" and {*deeds} == {"blow"}:
            return len(deeds) < creature.attacks and not creature.carried_after
        if creature.accelerated:
            return "move" not in deeds if kind == "move" else deeds in ([], ["move"])
        return not deeds

    def is_exposed(self, actor, target):
        return target is not actor and not is_dead(target) and target.cover != "total"

    def allows_attack(self, actor, target, *_):
        is_near = int(self.given.get("distance", 0)) <= 1.5
        return self.has_action(actor, "blow") and self.is_exposed(actor, target) and is_near

    allows_touch = allows_attack

    def allows_shoot(self, actor, target, *_):
        return self.allows_attack(actor, target) and self.can_shoot(actor) and target.concealment != "total"

    def allows_break_object(self, actor, *flags):
        return self.has_action(actor, "blow") and ("ranged" not in flags or self.can_shoot(actor))

    def allows_maneuver(self, actor, target):
        return self.has_action(actor, "standard") and self.is_exposed(actor, target)

    allows_trip = allows_disarm = allows_maneuver

    def allows_overrun(self, actor, target):
        return self.allows_maneuver(actor, target) and "prone" not in actor.has

    def allows_feint(self, actor, target):
        return self.has_action(actor, "standard") and target is not actor and is_up(target)

    def allows_chore(self, actor, *_):
        return self.has_action(actor, "move")

    def allows_move(self, actor):
        return self.has_action(actor, "move") and not actor.mount and "prone" not in actor.has

    def allows_mount(self, actor, target=None):
        if target is None:
            return self.has_action(actor, "move") and bool(actor.mount)
        is_free = is_up(target) and "prone" not in target.has and not target.mount and not self.rider(target)
        return self.allows_move(actor) and target is not actor and is_free

    def allows_first_aid(self, actor, target):
        return self.has_action(actor, "move") and target.bleeding

    def allows_heal(self, target):
        return not is_dead(target)

    def allows_rest(self, target, *_):
        return not is_dead(target) and not target.bleeding

    allows_gear = allows_hand = allows_set = allows_remove = Playing.always

    def spend(self, creature, deed, clock):
        """One action a turn. Acceleration, or riding with no hands, gives a standard and a move action."""
        deeds = creature.rounds.setdefault(clock, [])
        goes_on = deed == "blow" and deeds[-1:] == ["blow"]
        deeds.append(deed)
        if goes_on:
            assert deeds.count("blow") <= creature.attacks, "too many attacks"
            assert creature.carried_after != (clock, deeds.count("blow") - 1), "movement between attacks"
        elif len(deeds) > 1:
            assert (deed == "move") != ("move" in deeds[:-1]) and len({*deeds}) == 2 and deed not in deeds[:-1], deeds
            assert creature.accelerated or (creature.hands_free and creature.mount), deeds

    def witness(self, call):
        actor = self.creatures.get(call.who.get("actor"))
        if call.action in self.in_turn | {"surprise", "guide_mount", "cast_mounted"}:
            assert is_up(actor), "the fallen do nothing"
        if call.action in ("move", "mount", "overrun"):
            assert "prone" not in actor.has, "the prone go nowhere"
        if call.action in BLOWS:
            self.judge_weapon(call, actor)
        if call.action in STANDARD and self.fight:
            self.spend(actor, "blow" if call.action in BLOWS else "standard", call.clock)
        if call.action in (BLOWS | MANOEUVRES) - {"break_object"}:
            target = self.creatures[call.who["target"]]
            assert target.cover != "total" and not is_dead(target) and target is not actor
            assert int(self.given.get("distance", 0)) <= 1.5
            assert call.faces["total"] > 1 or call.outcome not in ("hit", "success", "floored")
            feinted = actor.feints.pop(target.name, -1) >= call.clock
            if call.action in ("attack", "shoot"):
                self.judge(
                    call, actor, target, 0 if feinted else self.armour_class(target) + 2 * (target.cover != "none")
                )
            if call.action in ("trip", "overrun") and call.outcome in ("success", "floored"):
                target.has.add("prone")
                self.unseat(target)

    def judge_weapon(self, call, actor):
        """Check that a blow is dealt with what is in the hand, or with the next attack of a routine."""
        if call.action == "shoot" or "ranged" in self.words:
            assert self.can_shoot(actor), "a shot with no missile weapon in the hand"
            dice = self.weapon(actor, ranged=True) or "1d6"
        elif actor.routine:
            dice = actor.routine[actor.blows.count(call.clock) % actor.attacks]
        else:
            dice = self.weapon(actor, ranged=False) or actor.damage or "1d4"
        actor.blows.append(call.clock)
        if "damage" in call.sides:
            assert call.sides["damage"] == sides_of(dice), f"the damage should be {dice}"

    def judge(self, call, actor, target, ac):
        """Check an attack's outcome. A tie misses, and so do some faces of the d10 against the concealed."""
        face, total = call.faces["total"], call.results["total"]
        mod = int(self.given.get("mod", 0))
        if call.action == "attack":
            assert total == face + actor.bonus + actor.str + 2 * ("flanking" in self.words) + mod
        else:
            jolted = actor.mount and "move" in self.deeds(self.creatures[actor.mount])
            assert total == face + actor.bonus + actor.dex - 4 * ("engaged" in self.words) - 2 * bool(jolted) + mod
        lands = face > 1 and total > ac
        if lands and target.concealment != "none":
            (veil,) = [each for each in self.calls if each.cause is call and each.action == "miss_chance"]
            lands = veil.faces["face"] not in ([2, 7] if target.concealment == "partial" else [2, 4, 6, 8, 10])
        assert (call.outcome == "hit") == lands

    def on_feint(self, call, actor, target):
        if call.outcome == "success":
            actor.feints[target.name] = call.clock + 1

    def on_chore(self, call, actor, target):
        if self.given.get("task") == "stand_up":
            actor.has.discard("prone")
        if self.fight:
            self.spend(actor, "move", call.clock)

    def on_first_aid(self, call, actor, target):
        self.on_chore(call, actor, target)
        assert target.bleeding
        target.bleeding = call.faces["total"] + actor.medicine < 15

    def on_move(self, call, actor, target):
        """Check that a rider goes at the mount's speed, and with the mount's action."""
        walker = self.creatures[actor.mount or actor.name]
        assert is_up(walker) and call.results["metres"] == walker.speed
        self.on_chore(call, walker, target)
        if rider := self.rider(walker):
            rider.carried_after = (call.clock, self.deeds(rider).count("blow"))

    def on_mount(self, call, actor, target):
        assert not target or (is_up(target) and "prone" not in target.has and not self.rider(target))
        # The reins cost an action only of one who stays in the saddle, so it can go on getting down instead.
        gets_down = (
            not target and actor.guided_at == call.clock and "move" not in self.deeds(self.creatures[actor.mount])
        )
        if not (actor.quick_mount or gets_down):
            self.on_chore(call, actor, target)
        actor.mount = target and target.name

    def on_guide_mount(self, call, actor, target):
        assert actor.mount
        if "total" in call.faces:
            assert (call.outcome == "obeys") == (call.faces["total"] + actor.ride >= 10)
            if not actor.trained_rider and (self.fight or call.unasked):
                self.spend(actor, "move", call.clock)
                actor.guided_at = call.clock

    def on_keep_saddle(self, call, actor, target):
        stays = is_up(actor) and (actor.quick_mount or call.faces["total"] + actor.ride >= 10)
        assert (call.outcome == "stays") == bool(stays)
        if not stays:
            assert 1 <= call.results["damage"] <= 6
            actor.mount = None

    def on_hurt(self, call, actor, target):
        amount = call.cause.results["damage"] if call.cause else int(self.given["amount"])
        assert amount >= 0
        target.hp -= amount
        if target.hp <= 0 and not is_dead(target):
            target.severity = self.given.get("severity", target.severity)
        if not amount:
            return
        rider = target if target.mount else self.rider(target)
        if rider and not rider.quick_mount:
            later = self.calls[next(at for at, each in enumerate(self.calls) if each is call) :]
            assert any(each.action == "keep_saddle" and each.who["actor"] == rider.name for each in later)
        if target.hp <= 0:
            target.fell_at = target.fell_at if target.bleeding else call.clock
            target.bleeding = not is_dead(target)
            if rider:
                rider.mount = None

    def on_bleed(self, call, actor, target):
        assert actor.bleeding
        if self.fight or call.unasked:
            assert call.clock not in actor.checks, "two checks in a round"
            actor.checks.append(call.clock)
        if call.faces["total"] + actor.con >= 15:
            actor.bleeding = False
        else:
            actor.hp -= 2 if actor.severity == "high" else 1
            actor.bleeding = not is_dead(actor)

    def mend(self, creature, amount):
        assert not is_dead(creature)
        if creature.hp <= 0 < creature.hp + amount:
            creature.severity = "low"
        self.put_hp(creature, max(creature.hp, min(creature.max_hp, creature.hp + amount)))
        creature.bleeding = False

    def on_heal(self, call, actor, target):
        if not call.cause:
            self.mend(target, int(self.given["amount"]))

    def on_rest(self, call, actor, target):
        if "infirmary" in self.words and not ("interrupted" in self.words or "hours" in self.given or self.fight):
            self.mend(target, target.level)

    def check_time(self, verb, passed):
        """Out of a fight an action takes a round, however many take it together, and a rest takes its hours."""
        if verb in ("rest", "bleed_out") and self.has_run_out("poisoned"):
            return
        if verb == "rest":
            bled = len([call for call in self.calls if call.action == "bleed"])
            assert 0 <= passed - int(self.given.get("hours", 8)) * HOUR <= bled, "a rest takes its hours"
        elif verb == "bleed_out":
            assert passed == self.calls[0].results["rounds"], "each check for bleeding takes a round"
        elif verb not in ("pass", "fight"):
            assert passed == (1 if any(map(self.ends_a_round, self.calls)) else 0), "an action takes one round"

    def ends_a_round(self, call):
        if call.action not in self.in_turn:
            return False
        actor = self.creatures[call.who["actor"]]
        if call.action in BLOWS:
            return actor.blows.count(call.clock) == actor.attacks
        return not (call.action == "mount" and actor.quick_mount)

    def check_drawn(self, creature, item):
        """Check that what an action was spent on taking up is in use, whatever was in its way."""
        if is_armour(item):
            gear = self.gear(creature.name).values()
            assert [suit for suit in gear if is_armour(suit) and not suit.get("not_worn")] == [item]
        elif item.get("shield"):
            assert self.shield_in_use(creature) is item, "the shield that was taken up does not count"
        else:
            assert [weapon for weapon in self.held(creature) if weapon.get("damage")] == [item]

    def check_prone(self, creature, clock):
        """Whoever can gets up within the hour. For one who has just fallen or woken, either will do."""
        is_prone = "prone" in conditions(self.shown[creature.name])
        if self.clock // HOUR > clock // HOUR:
            was_up = self.rows_before[self.shown[creature.name]["id"]]["values"]["hp"] > 0
            if not is_prone or (was_up and is_up(creature)):
                creature.has.discard("prone")
        assert is_prone == ("prone" in creature.has), creature.name

    def check(self, verb, clock, fought):
        if not fought:
            self.check_time(verb, self.clock - clock)
        if verb == "chore" and "." in self.words[-1]:
            self.check_drawn(self.creatures[self.words[0]], self.named_item(self.words[-1]))
        for name, each in self.creatures.items():
            card, has = self.shown[name]["card"], conditions(self.shown[name])
            assert card["hp"] == each.hp, name
            self.check_prone(each, clock)
            assert ("dead" in has) == is_dead(each) and ("bleeding" in has) == each.bleeding, name
            assert ("unconscious" in has) == (each.hp <= 0 and not is_dead(each)), name
            assert card["ac"] == self.armour_class(each) and card.get("mount") == each.mount, name
            if each.bleeding:
                assert {*range(max(clock, each.fell_at + 1), self.clock)} <= {*each.checks}, f"{name} missed a check"


TestHora = Hora.TestCase
TestHora.settings = budget(examples=12, steps=30)
