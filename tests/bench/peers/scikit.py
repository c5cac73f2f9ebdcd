"""scikit-learn."""

from sklearn.linear_model import Perceptron, SGDRegressor
from sklearn.metrics import pairwise_distances_argmin
from sklearn.neural_network import MLPClassifier

from tests.bench.contest import variants


def adam(job, stopwatch, precision, threads):
    (inputs, targets), rule = job.rows(precision), job.rule
    hidden, labels = [len(layer) for layer in job.net.layers[1:-1]], targets.argmax(axis=1)
    model = MLPClassifier(hidden, "logistic", alpha=0, batch_size=rule.batch, learning_rate_init=rule.rate)
    model.set_params(shuffle=False, max_iter=1, n_iter_no_change=job.repeats, warm_start=True)
    model.fit(inputs[:200], labels[:200])  # Only a fitted model takes starting weights.
    model.coefs_, model.intercepts_ = map(list, zip(*job.layers(precision), strict=True))
    with stopwatch:
        model.set_params(max_iter=job.repeats).fit(inputs, labels)
    return job.squared_error(model.predict_proba(inputs))


def _linear(model, job, stopwatch, precision):
    (inputs, targets), [(weights, biases)] = job.rows(precision), job.layers(precision)
    model.set_params(eta0=job.rule.rate, penalty=None, max_iter=job.repeats, tol=None, shuffle=False)
    with stopwatch:
        model.fit(inputs, targets.ravel(), weights.ravel(), biases)
    return job.squared_error(model.predict(inputs))


def perceptron(job, stopwatch, precision, threads):
    return _linear(Perceptron(), job, stopwatch, precision)


def adaline(job, stopwatch, precision, threads):
    return _linear(SGDRegressor(learning_rate="constant"), job, stopwatch, precision)


def winners(job, stopwatch, precision, threads):
    inputs, prototypes = job.rows(precision)[0], job.net.layers[1].weights.astype(precision)
    with stopwatch:
        return pairwise_distances_argmin(inputs, prototypes)


ADAM, WINNERS = (variants("scikit-learn", each, threads=(1, 2)) for each in (adam, winners))
PERCEPTRON, ADALINE = (variants("scikit-learn", each) for each in (perceptron, adaline))
