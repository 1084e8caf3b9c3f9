title: Rent
story: "{{ n }} flats."
x: {label: área, unit: m²}
y: {label: rent, unit: €, transform: log}
data:
  file: {path: flats.csv, x: area, y: rent, sample: 5}
settings: {x0: [40, 70], alternative: {one_of: [greater, two-sided]}}
notation: b0b1
questions:
  - b
  - {ask: p, points: 2}
  - decision
  - {id: cause, text: "Cause?", choices: ["Yes", {text: Not by itself, right: true}]}
