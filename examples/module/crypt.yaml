# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# A small adventure, made up for these examples: rules campaign new crypt.campaign --ruleset crypt.yaml
# Its three hexes and six rooms are in places.yaml.
format: 1
name: {en: The Salt Crypt, pt: A Cripta de Sal}
extends: classes.yaml
edition: 2
bestiary: bestiary.yaml

calendar:
  week: [tideday, netday, saltday, bellday, restday]
  months:
    thaw: {days: 40, season: spring}
    glare: {days: 50, season: summer}
    harvest: {days: 40, season: autumn}
    rime: {days: 50, season: winter}

change:
  actions.wandering.outcomes.encounter:
    when: comes
    steps:
      who: {table: scene.wanderers}

add:
  sheets.scene.fields.wanderers: {one_of: [visitors, shore_folk], local: true}
  tables.shore_folk:
    roll: 1d4
    rows:
      1-3: {en: "1d6 smugglers, hauling nets", pt: "1d6 contrabandistas, puxando redes"}
      4: {en: 1d4 rats, pt: 1d4 ratos}
  tables.visitors:
    roll: 1d6
    rows:
      1-2: {en: 2d4 rats, pt: 2d4 ratos}
      3-4: {en: "1d4 smugglers, lost", pt: 1d4 contrabandistas perdidos}
      5: {en: "1d3 ghouls, gnawing", pt: "1d3 carniçais, roendo"}
      6: {en: a spider, pt: uma aranha}
  tables.hoard:
    roll: 1d6
    rows:
      1-3: {en: "[[2d6 x 10]] silver", pt: "[[2d6 x 10]] de prata"}
      4-5: {en: "[[1d6 x 100]] silver and [[1d3#gem]]", pt: "[[1d6 x 100]] de prata e [[1d3#gem]]"}
      6: {en: "[[relic]], and [[hoard]]", pt: "[[relic]], e [[hoard]]"}
  tables.gem:
    rows:
      - {en: a grey pearl, pt: uma pérola cinzenta}
      - {en: a drop of amber, pt: uma gota de âmbar}
      - {en: a salt crystal, pt: um cristal de sal}
      - {en: "an opal worth [[1d4 x 50]]", pt: "uma opala que vale [[1d4 x 50]]"}
  tables.relic:
    rows:
      - {en: a bell with no tongue, pt: um sino sem badalo}
      - {en: "a crown set with [[gem]]", pt: "uma coroa com [[gem]]"}

  # The block `spell` declares it, loses it, counts it against the day's, and asks whether the caster knows it.
  actions.salt_storm:
    about: {en: Deals 2d6 to each target; a save halves it., pt: Causa 2d6 em cada alvo; resistir reduz à metade.}
    uses: [spell]
    steps:
      damage: {roll: 2d6}
      scour: {for_each: targets, do: resist_spell, with: {target: it, amount: damage}}

  actions.mending_tide:
    about: {en: Heals each target by 1d6 + 1., pt: Cura 1d6 + 1 de cada alvo.}
    uses: [spell]
    steps:
      cure: {roll: 1d6 + 1}
      soothe: {for_each: targets, do: heal, with: {target: it, amount: cure}}

  actions.bell_song:
    about: {en: Allies attack at +1 for a Turn., pt: Os aliados atacam com +1 por um Turno.}
    uses: [spell]
    steps:
      bless: {for_each: targets, give: blessed, to: it}
  conditions.blessed: {until: 1 turn, modifies: {any_attack: +1}}

  actions.brine_venom:
    about: {en: A foe who fails a save loses 1 HP for 3 Rounds., pt: Quem não resistir perde 1 HP por 3 Rounds.}
    uses: [spell]
    steps:
      victim: {first: not it has dead, over: targets}
      sting: {do: save, with: {actor: victim, kind: spell}}
      taint: {give: poisoned, to: victim, when: sting == failure}
  conditions.poisoned: {until: 3 round, while: not self has dead}
  events.venom: {every: round, when: actor has poisoned, do: hurt, with: {target: actor, amount: 1}}

  # A tide singer holds one spell in mind for each level.
  tables.chants:
    rows:
      salt_storm: {from_level: 2}
      mending_tide: {from_level: 1}
      bell_song: {from_level: 1}
  actions.prepare:
    about: {en: Take a spell to heart., pt: Guarde uma magia de cor.}
    roles: [actor]
    inputs:
      chant: {row_of: chants, required: true}
    refuse:
      beyond_them:
        when: not actor.calling.chants or actor.level < chant.from_level or size(actor.known_spells) >= actor.level
        say: {en: That is beyond them., pt: Isso está além do seu alcance.}
      known: {when: chant in actor.known_spells, say: {en: They know it already., pt: Já sabe essa.}}
    steps:
      note: {add: chant, to: actor.known_spells}
  making.steps.prepare: calling.chants and size(known_spells) < level

  # For simulated fights. A spell is declared first, and then the first of these that has a target is cast.
  tactics.declare before volley:
    do: incant
    when: actor.spells_left > 0 and (salt_storm in actor.known_spells or brine_venom in actor.known_spells)
  tactics.mend before volley:
    do: mending_tide
    when: mending_tide in actor.known_spells
    target: allies
    where: it.hp > 0 and it.hp < it.max_hp / 2
  tactics.storm before volley: {do: salt_storm, when: salt_storm in actor.known_spells, target: foes, up_to: 3}
  tactics.poison before volley: {do: brine_venom, when: brine_venom in actor.known_spells, target: foes, up_to: 1}

words:
  pt:
    prepare: preparar
    chant: cântico
    tables.chants: cânticos
    from_level: a partir do nível
    tideday: dia da maré
    netday: dia da rede
    saltday: dia do sal
    bellday: dia do sino
    restday: dia de folga
    thaw: degelo
    glare: mormaço
    harvest: colheita
    rime: geada
    visitors: visitantes
    who: quem
    wanderers: errantes
    shore_folk: gente da praia
    village: vila
    dunes: dunas
    salt_pans: salinas
    stair: escadaria
    guardroom: sala da guarda
    cistern: cisterna
    ossuary: ossuário
    bell_chamber: câmara do sino
    shrine: santuário
    smugglers: contrabandistas
    harbour_master: capitã do porto
    villagers: aldeões
    silver_bell: sino de prata
    hoard: tesouro
    gem: gema
    relic: relíquia
    rat: rato
    smuggler: contrabandista
    ghoul: carniçal
    spider: aranha
    salt_witch: bruxa do sal
    salt_storm: tempestade de sal
    mending_tide: maré que cura
    bell_song: canção do sino
    brine_venom: veneno de salmoura
    blessed: abençoado
    poisoned: envenenado
    scour: fustigar
    cure: cura
    soothe: aliviar
    bless: abençoar
    sting: picar
    victim: vítima
    taint: envenenar
    venom: veneno
    storm: tempestade
    poison: envenenamento
