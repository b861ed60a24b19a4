# A table with dice in its rows and a sub-table. The game's own check rolls on it when something comes.
extends: resumao
edition: 2
add:
  tables.monsters:
    roll: 1d6
    rows:
      1-3: 2d4 goblins
      4-5: 1d6 wolves
      6: {table: undead}
  tables.undead:
    roll: 1d4
    rows:
      1-3: 1d8 skeletons
      4: a wight
change:
  actions.wandering.outcomes.encounter:
    when: comes
    steps:
      who: {table: monsters}
