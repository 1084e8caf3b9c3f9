title: Advertising and sales
story: |
  A chain of bicycle shops let each manager choose how much to spend on local advertising last spring. Head office now
  has the {{ x.label }} and {{ y.label }} of {{ n }} shops, and wants to know what the next thousand euros would buy.

  Fit the least-squares line, judge how well it fits, and say how sure you can be.
x: {label: advertising, unit: k€}
y: {label: sales, unit: k€}
data:
  simulate: {n: 12, x: [2, 20], intercept: [20, 60], slope: [1.5, 4], r2: [0.6, 0.9], decimals: 1}
settings: {level: 0.95, x0: 15}
questions: [b, a, r2, t, ci_b, ci_mean, pi]
