# A natural 1 on any attack rolls on a table, and a row can hurt.
extends: resumao
edition: 2
rulings:
  natural_1_misses: true
add:
  shared.any_attack.after.fumble: {table: fumbles, when: natural(total) == 1}
  tables.fumbles:
    roll: 1d6
    rows:
      1-4: Only a stumble.
      5-6:
        text: Their own weapon bites.
        steps:
          nick: {roll: 1d4}
          wound: {do: hurt, with: {target: actor, amount: nick}}
