cases:
  - name: Model answers
    answers:
      b: 9.190
      a: 56.00
      y_hat: 111.1
      y_far: 423.6
      extrapolation: "yes"
      ci_mean: "[106.19, 116.08]"
      ci_far: "[360.7, 486.5]"
      pi: "[93.76, 128.5]"
      drawing: C
      narrowest: B
      far_interval: D
  - name: No widening away from the mean
    answers: {ci_far: "[419.1, 428.0]", narrowest: C}
    expect: {ci_far: wrong distance-dropped, narrowest: wrong}
  - name: The interval for the mean given for one child
    answers: {pi: "[106.2, 116.1]"}
    expect: {pi: wrong mean-for-prediction-interval}
