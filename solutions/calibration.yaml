cases:
  - name: Model answers
    answers:
      b: 1.0546
      se_b: 0.058059
      t: 0.94089
      p: 0.36893
      decision: do not reject
      ci_b: "[0.92526, 1.1840]"
      ci_a: "[-1.2338, 9.3204]"
      duality: B
  - name: Model answers with the other decision
    student: ben
    answers:
      b: 0.84002
      se_b: 0.068831
      t: -2.3243
      p: 0.042459
      decision: reject
      ci_b: "[0.68665, 0.99338]"
      ci_a: "[4.9547, 15.980]"
      duality: B
  - name: The software's t, which tests a zero slope
    answers: {b: 1.0546, se_b: 0.058059, t: 18.16, p: 5.488e-09}
    expect: {t: wrong t-ignores-null, p: carried}
  - name: 1.96 as the multiplier
    answers: {ci_b: "[0.94083, 1.1684]"}
    expect: {ci_b: wrong z-for-t}
