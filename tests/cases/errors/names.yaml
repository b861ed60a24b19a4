name: Names
actions:
  strike:
    inputs:
      charge: flag
      kind: {one_of: [axe, sword]}
      d6: integer                       # error: already means something
      power: intger                     # error: did you mean "integer"?
    steps:
      total:
        roll: 1d20 + later              # error: has not run at this point
        modifiers:
          charge: +2 if charg           # error: did you mean "charge"?
          kind: +1 if kind == swrod     # error: did you mean "sword"?
          rule: rulings.missing         # error: missing
      later: {value: 1}
      next: {do: strik}                 # error: did you mean "strike"?
  Strike:                               # error: already given on line 3
    steps: {total: {roll: 1d4}}
