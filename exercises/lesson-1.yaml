title: "Lesson 1: least squares, logarithms and prediction"
exercises: [courier, heating, stamps, stamps-simulated, used-vans]
