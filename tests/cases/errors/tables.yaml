name: Tables
tables:
  gap:
    roll: 2d6
    rows:
      2-5: low
      7 or more: high                   # error: no row for 6
  overlap:
    roll: 1d6
    rows:
      1-4: low
      4-6: high                         # error: overlaps "1-4", on line 11
  short:
    roll: d%
    rows:
      01-99: most                       # error: no row for 100
  backwards:
    roll: 1d6
    rows:
      6-1: all                          # error: runs backwards
