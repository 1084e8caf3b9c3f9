title: Week 1
exercises: [ols-basics, own.yaml]
pass_mark: 0.8
