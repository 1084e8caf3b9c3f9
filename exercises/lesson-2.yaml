title: "Lesson 2: the line as an estimator"
exercises: [candidate-line, prestige, prestige-sample, estimators, anscombe-1, anscombe-2, anscombe-3, anscombe-4]
