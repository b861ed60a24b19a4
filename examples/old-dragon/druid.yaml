# The Druid, a specialisation of the Cleric in the Old Dragon 2 SRD (CC BY-SA 4.0).
# The referee sees to neutrality, no metal, herb lore, and what a beast's shape can do.
extends: old-dragon
add:
  tables.classes.rows.druid after cleric:
    hit_die: 1d8
    levels: cleric_levels
    is_specialised: true
    magic: divine
    heaviest_armour: 1
  sheets.creature.allowances.shapes: {each: day, most: if class == druid and level >= 6 then 3 else 0}
  actions.take_shape:
    about:
      en: From level 6, become a small animal of up to 6 hit dice, three times a day. At level 10, any of up to 10.
      pt: Do 6º nível em diante, vire um animal pequeno de até 6 DV, três vezes ao dia. No 10º, qualquer um de até 10.
    roles: [actor]
    spends: shapes
    results: {hit_dice: if actor.level >= 10 then 10 else 6}
  screen.offers.take_shape: shapes > 0
change:
  # From level 3, a druid's camp is always a safe one.
  actions.camp.inputs.safe:
    from: {any: it.class == druid and it.level >= 3 and it.is_up, over: side.members}
words:
  pt: {druid: druida, shapes: formas, shapes_spent: formas usadas, take_shape: assumir forma}
