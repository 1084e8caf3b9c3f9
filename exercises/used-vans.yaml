title: How fast does a van lose its value?
story: |
  A plumber is pricing a second-hand van from {{ n }} advertisements for the same model. Vans tend to lose a share of
  their value each year, not a fixed sum, so fit the **natural logarithm of the price** against the age, and leave
  the age as it is. The van on offer is {{ x0 }} years old. The advertisements are simulated.
x: {label: age, unit: years}
y: {label: price, unit: €, transform: log}
data:
  simulate: {n: 10, x: [1, 12], intercept: [10.2, 10.6], slope: [-0.2, -0.12], r2: [0.8, 0.94], decimals: {x: 1, y: -2}}
settings: {x0: {one_of: [3, 4, 8, 9]}, level: 0.95}
questions:
  - b
  - a
  - s
  - y_hat
  - y_hat_level
  - pi_level
  - id: slope_meaning
    text: With b as the slope, what does one more year do to the predicted price?
    choices:
      - {text: It adds b euros, hint: "On which scale is the line straight?"}
      - {text: It multiplies it by b, hint: "Look at the sign of your slope. What price would that give?"}
      - {text: It changes it by b per cent, hint: "Is the age logged too?"}
      - {text: It multiplies it by exp(b), right: true}
