"""
More data
=========

.. lesson:: When will more data cure a model, and when is it a waste of effort?
   :place: 10
   :needs: plot_bias_variance, plot_validation
   :keywords: more data, learning curve, remedies, outlier

   - name the three remedies for overfitting, and what each costs
   - read a learning curve, and say whether more data would help

Your model overfits: it has more freedom than its data can pin down. You can add data, take some
freedom away, or make the freedom expensive to use.

.. list-table::
   :header-rows: 1

   * - Remedy
     - What it does
     - What it costs
     - Suits
   * - More data
     - Lets the noise average out
     - Time and money
     - Any overfit, if you can get it
   * - Fewer features
     - Removes weights
     - Whatever those features knew
     - Many features, few of them useful
   * - Regularisation
     - Keeps every weight, but small
     - A little bias, and a setting to choose
     - Many features, each of some use

This part of the course takes them in turn. More data comes first, because it is the only one that
gives nothing up. Here is the quartic that overfitted our five invented houses.

.. predict::

   We keep the quartic, and give it 20 houses, and then 200. Will it still swing about?
"""

import numpy as np

import overfit_lessons as ol
from overfit_lessons import plotting as plot

market, quartic = ol.datasets.HOUSES, ol.LinearRegression(degree=4)
samples = [ol.datasets.five_houses(), market.draw(20, seed=0), market.draw(200, seed=0)]
fits = [quartic.fit(*sample) for sample in samples]
# sphinx_gallery_start_ignore
frame = {"names": market.names, "xlim": (0.95, 3.05), "ylim": (150, 500)}
new = market.draw(5000, seed=1)
errors = [fit.error(*new) for fit in fits]
axes = plot.panels([f"{len(sample.y)} houses" for sample in samples], **frame)
for ax, sample, fit, error in zip(axes, samples, fits, errors, strict=True):
    plot.points(ax, *sample)
    plot.curve(ax, fit, "Quartic", zorder=5)
    plot.truth(ax, market)
    plot.label(ax, f"MSE on 5,000\nnew houses: {error:,.0f}", (3.05, 155), (-1, 1))
plot.describe(
    "A quartic fitted to 5, 20 and 200 houses. It swings with 5, is close to the true curve with "
    f"20, and lies on it with 200. Its error on new houses falls from {errors[0]:,.0f} to "
    f"{errors[2]:.0f}."
)
floor = market.noise**2
assert errors[0] > errors[1] > errors[2] and floor < errors[2] < 1.1 * floor
# sphinx_gallery_end_ignore

# %%
# The model has not changed, and the overfitting has gone. With five houses, the quartic could reach
# each one. With 200, bending towards one house means bending away from its neighbours, so their
# noise cancels.
#
# Overfitting belongs to a model *and* an amount of data. No degree is too high in itself.
#
# Learning curves
# ---------------
#
# Data is costly, so you would like to know in advance whether more will help. Train on growing
# portions of what you have, and cross-validate each. The plot of both errors against the number of
# training rows is a :term:`learning curve`.

houses = market.draw(500, seed=4)
rows = [8, 12, 20, 30, 50, 100, 200, 400]
curves = {
    d: ol.learning_curve(ol.LinearRegression(degree=d), *houses, sizes=rows, folds=20)
    for d in (4, 1)
}
# sphinx_gallery_start_ignore
# sphinx_gallery_thumbnail_number = 2
# sphinx_gallery_thumbnail_panel = 1
titles = ["Quartic: high variance", "Line: high bias"]
axes = plot.panels(titles, ("Training houses", "Mean squared error"), ylim=(0, 1600))
for ax, curve in zip(axes, curves.values(), strict=True):
    plot.log_axis(ax)
    ax.axhline(floor, color=plot.TRUTH, linestyle="--", linewidth=1.5, label="Noise floor")
    plot.errors(ax, rows, curve.training, curve.validation)
    ax.set_xticks([10, 30, 100, 300], ["10", "30", "100", "300"])
plot.describe(
    "Two learning curves. The quartic's validation error starts off the chart, and falls to meet "
    "its training error at the noise floor. The line's two errors meet early, well above the "
    "floor."
)
assert curves[4].validation[0] > 1600 and curves[4].validation[-1] < 1.15 * floor
assert curves[1].validation[-1] > 1.5 * floor and curves[1].validation[0] < curves[4].validation[0]
assert curves[1].validation[4] < 1.1 * curves[1].validation[-1]
assert curves[4].training[0] < curves[4].training[-1]
# sphinx_gallery_end_ignore

# %%
# The training error *rises* as rows are added, because many points are harder to fit than few. The
# validation error falls. With enough data they meet.
#
# **The quartic** starts with a huge validation error, which falls steeply and ends near the
# :term:`noise floor`. While a curve is still falling, more data will help.
#
# **The line** flattens out by about 50 houses, at an MSE near
# {{ round(curves[1].validation[-1], -1):.0f }}. A million houses would not help, because a line
# still could not bend. **More data cures variance. It does not cure bias.**
#
# Look at the far left, too. With eight houses the line beats the quartic. The best model depends on
# how much data you have.
#
# One bad record
# --------------
#
# More data also dilutes mistakes. Suppose that one house is sold within a family, for $150,000 less
# than its worth. A point so far from the rest is an :term:`outlier`.

cheap_size, cheap_price = 1.7, market.truth([1.7])[0] - 150
spoilt = [quartic.fit([*x, cheap_size], [*y, cheap_price]) for x, y in samples[1:]]
# sphinx_gallery_start_ignore
pulls = [
    a.predict(cheap_size) - b.predict(cheap_size) for a, b in zip(fits[1:], spoilt, strict=True)
]
axes = plot.panels(["20 houses and an outlier", "200 houses and an outlier"], height=3.3, **frame)
for ax, sample, before, after in zip(axes, samples[1:], fits[1:], spoilt, strict=True):
    plot.points(ax, [*sample.x, cheap_size], [*sample.y, cheap_price])
    plot.curve(ax, before, "Without it", color=plot.MUTED, linewidth=1.2)
    plot.curve(ax, after, "With it", zorder=5)
    plot.label(ax, "Outlier", (cheap_size, cheap_price), (8, 0))
plot.describe(
    f"One cheap house pulls the quartic down by ${pulls[0]:.0f},000 among 20 houses, and by "
    f"${pulls[1]:.0f},000 among 200."
)
assert pulls[0] > 5 * pulls[1] > 0
redrawn = {
    (d, m): ol.redraw(ol.LinearRegression(degree=d), market, m).error(*new)
    for d in (1, 4)
    for m in (20, 200)
}
more_helps = np.mean(redrawn[4, 200] < redrawn[4, 20])
line_stuck = np.mean(redrawn[1, 200] > redrawn[4, 200])
assert min(more_helps, line_stuck) > 0.9
# sphinx_gallery_end_ignore

# %%
# Among 20 houses, it drags the price at its own size down by ${{ pulls[0]:.0f }},000. Among 200,
# the pull is ${{ pulls[1]:.0f }},000.
#
# .. luck::
#
#    We redrew the houses, sizes and prices, 1,000 times. The quartic did better with 200 houses
#    than with 20 in {{ more_helps:.0% }} of the redraws. With 200 houses each, it beat the line in
#    {{ line_stuck:.0% }}.
#
# When there is no more
# ---------------------
#
# Suppose that a rare disease has only 200 recorded patients. No budget will buy a 201st. Copying
# rows does not help either, since the copies carry the same noise. Then you need the other two
# remedies.
#
# Summary
# -------
#
# - The remedies for overfitting are more data, fewer features and regularisation.
# - More data lowers variance and leaves bias alone.
# - A learning curve that is still falling says "get more". A flat one says "don't bother".
#
# Check yourself
# --------------
#
# .. question:: which-remedy-first
#    :skill: diagnose
#
#    Your model overfits, and you want to lower its variance without adding any bias. If cost is no
#    object, what should you try first?
#
#    - [x] Collect more examples
#
#      It cuts variance without adding bias or throwing information away.
#
#    - [ ] Drop half of the features
#
#      That may work, but losing what they knew adds bias.
#
#    - [ ] Raise the degree
#
#      That adds freedom, and the model already has too much.
#
#    - [ ] Duplicate every row
#
#      Copies repeat the same noise. Least squares gives exactly the same fit.
#
# .. question:: more-data-twisted-boundary
#    :skill: predict
#
#    A degree-6 boundary twists around its 60 training patients, and gets them all right. The two
#    classes overlap. You refit it on 6,000 patients. What do you expect?
#
#    - [x] More training error, and less error on new patients
#
#      It can no longer steer around every odd case, so it settles near the true boundary.
#
#    - [ ] No training error, and less error on new patients
#
#      With 6,000 overlapping cases, 27 weights cannot get them all right.
#
#    - [ ] No training error, and more error on new patients
#
#      More points do not buy it more twists. Its number of weights is fixed.
#
#    - [ ] More training error, and more error on new patients
#
#      The training error does rise, but that is the overfitting going away.
#
# .. question:: flat-learning-curve
#    :skill: diagnose
#
#    A model's training and validation errors are both about 12, and have not moved between 2,000
#    rows and 10,000. You know that the noise floor is about 4. What next?
#
#    - [x] Try a more flexible model
#
#      The errors have met well above the floor. What is left is bias.
#
#    - [ ] Collect 100,000 rows
#
#      The curve is flat. More rows remove only variance, and there is little left.
#
#    - [ ] Try a less flexible model
#
#      That is a cure for variance, and would add to the bias.
#
#    - [ ] Stop: it cannot be improved
#
#      Equal errors show that it does not overfit. They do not show that it is good.
#
# .. question:: training-error-rises-with-data
#    :skill: diagnose
#
#    True or false: adding perfectly sound rows can raise the training error.
#
#    - [x] True
#
#      A model can follow the noise of a few points, but not of many.
#
#    - [ ] False
#
#      It normally rises, towards the level of the validation error.
