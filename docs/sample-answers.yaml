# A paper with one mistake: s was taken to be the standard deviation of the residuals.
student: ada
b: 1.87
a: 46.1
r2: 0.769
t: 6.05
ci_b: [1.183, 2.564]
ci_mean: [68.54, 79.93]
pi: [59.70, 88.77]
