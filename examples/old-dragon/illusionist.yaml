# The Illusionist, a specialisation of the Mage in the Old Dragon 2 SRD (CC BY-SA 4.0).
# The referee says what each illusion does, and makes a save against it hard.
extends: old-dragon
add:
  tables.classes.rows.illusionist after mage:
    hit_die: 1d4
    levels: mage_levels
    is_specialised: true
    magic: arcane
    largest_weapon: 1
    heaviest_armour: 0
    shields: false
    senses_magic: true
    usual_weapon: dagger
    usual_tool: grimoire
  tables.illusions:
    rows:
      illusion: {from_level: 1}
      illusory_sound: {from_level: 1}
      improved_illusion: {from_level: 3}
      mirage: {from_level: 6}
      permanent_illusion: {from_level: 10}
  sheets.creature.fields.woven_today: {rows_of: illusions, until: end of day}
  actions.weave:
    about:
      en: Cast an illusion without preparing it, each once a day. For a second time, forget a prepared spell.
      pt: Conjure uma ilusão sem memorizá-la, cada uma uma vez ao dia. Para repetir, esqueça uma magia memorizada.
    roles: [actor]
    uses: [action]
    inputs:
      trick: {row_of: illusions, required: true}
    refuse:
      beyond_them:
        when: actor.class != illusionist or actor.level < trick.from_level
        say: {en: That takes an illusionist of a higher level., pt: Isso exige um ilusionista de nível mais alto.}
      used:
        when: trick in actor.woven_today
        say: {en: They have cast that today., pt: Já conjurou essa hoje.}
    steps:
      note: {add: trick, to: actor.woven_today}
    outcomes: {spell_cast: otherwise}
  screen.offers.weave: class == illusionist
words:
  pt:
    illusionist: ilusionista
    illusions: ilusões
    illusion: ilusão
    illusory_sound: som ilusório
    improved_illusion: ilusão melhorada
    mirage: miragem
    permanent_illusion: ilusão permanente
    from_level: a partir do nível
    woven_today: ilusões de hoje
    weave: iludir
    trick: truque
