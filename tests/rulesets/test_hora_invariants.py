"""Random play of Hora do Combate, against a model of its text that knows nothing of the rule file."""

from hypothesis.stateful import initialize, precondition, rule
from machines import CHANCE, Playing, budget, conditions

BLOWS = {"attack", "shoot", "touch", "break_object"}
MANOEUVRES = {"maneuver", "overrun", "trip", "disarm"}
STANDARD = BLOWS | MANOEUVRES | {"feint"}
SHEETS = {
    "iara": "side=party hp=24 level=3 bonus=3 str=2 dex=1 con=2 speed=9 ride=4 trained_rider=true",
    "joca": "side=party hp=15 level=4 dex=3 speed=9 deception=9 accelerated=true quick_mount=true",
    "lia": "side=party hp=11 level=2 con=-3 speed=6 medicine=5 hands_free=true",
    "horse": "side=party hp=20 speed=15 str=3",
    "elf": "side=foes hp=18 speed=12 attacks=3 hands_free=true quick_mount=true",
    "troll": "side=foes hp=30 level=5 bonus=4 str=4 speed=12 attacks=2 damage=1d8",
    "bandit": "side=foes hp=7 bonus=1 dex=-1 con=-5 speed=9",
}
ACTS = (
    "attack {a} {b}|attack {a} {b}|attack {a} {b} flanking|attack {a} {b} distance={n}|shoot {a} {b}|"
    "shoot {a} {b} engaged|touch {a} {b}|maneuver {a} {b}|overrun {a} {b}|trip {a} {b}|disarm {a} {b}|feint {a} {b}|"
    "break_object {a} hp=5|move {a}|move {a}|move {a}|chore {a}|chore {a} {item}|chore {a} task=stand_up|"
    "first_aid {a} {b}|mount {a} horse|mount {a} {b}|mount {a}|guide_mount {a}|cast_mounted {a} spell_level=1"
)
FORTUNES = (
    "hurt {a} amount={n}|hurt {a} amount={n} severity=high|hurt {a} amount=0|heal {a} amount={n}|heal {a} amount=20|"
    "rest {a} infirmary|rest {a} infirmary|rest {a}|rest {a} infirmary hours=7|rest {a} infirmary interrupted|"
    "bleed {a}|bleed_out {a}|surprise {a}|give {a} prone|give {a} poisoned 1 go|pass {n} round|attack party|attack foes"
)
TRAPPINGS = (
    "gear {a} sword|gear {a} bow damage=1d6 ranged=true held=true|gear {a} mail armor=2|"
    "gear {a} buckler shield=1 held=true|hand {item} {b}|remove {item}|set {a} cover=partial|set {a} cover=total|"
    "set {a} cover=none|set {a} concealment=partial|set {a} concealment=total|set {a} concealment=none|"
    "set {a} side=foes|set {a} side=party"
)


def is_dead(creature):
    return 2 * creature.hp <= -creature.max_hp


class Hora(Playing):
    ruleset = "hora-do-combate"
    in_turn = STANDARD | {"move", "chore", "first_aid", "mount"}

    @staticmethod
    def blank():
        return (
            dict.fromkeys(["bonus", "str", "dex", "con", "ride", "medicine"], 0)
            | dict.fromkeys(["accelerated", "hands_free", "trained_rider", "quick_mount", "bleeding"], False)
            | {"level": 1, "attacks": 1, "mount": None, "cover": "none", "concealment": "none", "severity": "low"}
            | {"feints": {}, "checks": [], "fell_at": 0, "carried_after": None, "guided_at": None}
        )

    @initialize(chance=CHANCE)
    def start(self, chance):
        for name, sheet in SHEETS.items():
            assert self.play(f"add {name} {sheet}")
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
        up = [name for name, each in self.creatures.items() if each.hp > 0]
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
        self.play(f"hurt {each.name} amount={max(0, each.hp - left)} --seed {chance.randrange(1000)}")
        self.pick(chance, f"first_aid {{a}} {each.name}|pass 2 round|next", self.someone(chance))

    @rule(chance=CHANCE)
    def change_the_table(self, chance):
        if chance.random() < 0.4 or sum(each.hp > 0 for each in self.creatures.values()) < 3:
            self.newcomer(chance, [*SHEETS.values()])
        self.pick(chance, TRAPPINGS)

    @precondition(lambda self: self.fight)
    @rule(chance=CHANCE)
    def reorder_or_end(self, chance):
        self.pick(chance, "order {a}|order {a} after {b}|order {b} before {a}|order foes|end", self.someone(chance))

    def owed_a_go(self, creature):
        return creature.hp > 0

    def rider(self, mount):
        return next((each for each in self.creatures.values() if each.mount == mount.name), None)

    def armour_class(self, creature):
        gear = self.gear(creature.name).values()
        worn = sum(each.get("armor", 0) + each.get("shield", 0) * each.get("held", False) for each in gear)
        return 10 + creature.level // 2 + creature.dex + worn

    def typed_set(self, name, *_):
        vars(self.creatures[name]).update(self.given)

    def typed_remove(self, name, *_):
        if name in self.creatures and (rider := self.rider(self.creatures[name])):
            rider.mount = None
        super().typed_remove(name)

    def refused(self, words):
        """Check that a refusal had a reason, since a game that refused everything would hold every other invariant."""
        if words[0] == "attack" and words[1] in self.going and words[3] == "--seed":
            actor, target = self.creatures[words[1]], self.creatures[words[2]]
            is_free = actor.hp > 0 and not self.deeds(actor) and not actor.mount and not self.rider(actor)
            assert not is_free or target is actor or is_dead(target) or target.cover == "total"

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
            assert actor.hp > 0, "the fallen do nothing"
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
                (self.rider(target) or target).mount = None

    def judge(self, call, actor, target, ac):
        """Check an attack's outcome. A tie misses, and so do some faces of the d10 against the concealed."""
        face, total = call.faces["total"], call.results["total"]
        if call.action == "attack":
            mod = int(self.given.get("mod", 0))
            assert total == face + actor.bonus + actor.str + 2 * ("flanking" in self.words) + mod
        else:
            jolted = actor.mount and "move" in self.deeds(self.creatures[actor.mount])
            assert total == face + actor.bonus + actor.dex - 4 * ("engaged" in self.words) - 2 * bool(jolted)
        lands = face > 1 and total > ac
        if lands and target.concealment != "none":
            (veil,) = [each for each in self.calls if each.cause is call and each.action == "miss_chance"]
            lands = veil.faces["face"] not in ([2, 7] if target.concealment == "partial" else [2, 4, 6, 8, 10])
        assert (call.outcome == "hit") == lands

    def on_feint(self, call, actor, target):
        if call.outcome == "success":
            actor.feints[target.name] = call.clock + 1

    def on_chore(self, call, actor, target):
        if self.fight:
            self.spend(actor, "move", call.clock)

    def on_first_aid(self, call, actor, target):
        self.on_chore(call, actor, target)
        assert target.bleeding
        target.bleeding = call.faces["total"] + actor.medicine < 15

    def on_move(self, call, actor, target):
        """Check that a rider goes at the mount's speed, and with the mount's action."""
        walker = self.creatures[actor.mount or actor.name]
        assert walker.hp > 0 and call.results["metres"] == walker.speed
        self.on_chore(call, walker, target)
        if rider := self.rider(walker):
            rider.carried_after = (call.clock, self.deeds(rider).count("blow"))

    def on_mount(self, call, actor, target):
        assert not target or (target.hp > 0 and not self.rider(target))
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
        stays = actor.hp > 0 and (actor.quick_mount or call.faces["total"] + actor.ride >= 10)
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
        creature.hp, creature.bleeding = min(creature.max_hp, creature.hp + amount), False

    def on_heal(self, call, actor, target):
        if not call.cause:
            self.mend(target, int(self.given["amount"]))

    def on_rest(self, call, actor, target):
        if "infirmary" in self.words and not ("interrupted" in self.words or "hours" in self.given or self.fight):
            self.mend(target, target.level)

    def check(self, verb, clock, fought):
        for name, each in self.creatures.items():
            card, has = self.shown[name]["card"], conditions(self.shown[name])
            assert card["hp"] == each.hp <= each.max_hp, name
            assert ("dead" in has) == is_dead(each) and ("bleeding" in has) == each.bleeding, name
            assert ("unconscious" in has) == (each.hp <= 0 and not is_dead(each)), name
            assert card["ac"] == self.armour_class(each) and card.get("mount") == each.mount, name
            if each.bleeding:
                assert {*range(max(clock, each.fell_at + 1), self.clock)} <= {*each.checks}, f"{name} missed a check"


TestHora = Hora.TestCase
TestHora.settings = budget(examples=14, steps=30)
