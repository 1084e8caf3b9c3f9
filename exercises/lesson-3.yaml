title: "Lesson 3: testing and using the line"
exercises: [ols-basics, alcohol, regression-output, road-salt, calibration, growing-up, sum-of-squares, r2-in-context]
