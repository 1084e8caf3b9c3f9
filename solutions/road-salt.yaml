cases:
  - name: Model answers
    answers:
      b: -0.02258
      s: 21.34
      se_b: 0.08917
      t: -0.2532
      t_crit: 1.796
      p: 0.4024
      decision: do not reject
      not_rejected: D
  - name: Model answers with the other decision
    student: ben
    answers:
      b: -0.2462
      s: 17.53
      se_b: 0.08491
      t: -2.900
      t_crit: 2.821
      p: 0.008803
      decision: reject
      not_rejected: D
  - name: A two-sided p-value
    answers: {t: -0.2532, p: 0.8048}
    expect: {p: wrong p-two-sided}
  - name: The upper tail
    answers: {t: -0.2532, p: 0.5976}
    expect: {p: wrong p-wrong-tail}
  - name: No evidence taken for no effect
    answers: {not_rejected: A}
    expect: {not_rejected: wrong}
