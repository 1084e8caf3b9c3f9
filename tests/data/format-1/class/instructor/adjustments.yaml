# Rulings that `grade mark` applies every time. Remove the # from what you need.
#
# void: [t]                        # these questions count for nobody
# full_credit: [a]                 # everybody who handed in gets their points
# also_accept:
#   p: {alternative: greater}      # this setting is right too
# students:
#   ada: {penalty: 10%, reason: Two days late}     # points, or a share of the maximum
#   bob: {score: 5, reason: Marked on paper}
#   cy: {data_of: dee, reason: Used the wrong id}  # mark a held paper on the data that it answered
#   eev: {same_as: eve}                            # the paper handed in as eev is eve's
students: {bob: {penalty: 1, reason: Late}}
