import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from sklearn.datasets import load_digits, make_blobs
from sklearn.metrics import adjusted_rand_score, pairwise_distances
from sklearn.neighbors import KNeighborsTransformer, NearestNeighbors
from sklearn.utils.estimator_checks import parametrize_with_checks

import cw
from cw.graphs import neighbours

POINTS, BLOBS = make_blobs(120, 20, centers=4, random_state=0)


def score(truth, points, **settings):
    labels = cw.ChineseWhispers(**settings).fit_predict(points)
    return adjusted_rand_score(truth, np.where(labels < 0, -1 - np.arange(len(labels)), labels))


@parametrize_with_checks([cw.ChineseWhispers(), cw.ChineseWhispers(metric="euclidean", n_neighbors=10)])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    ("sizes", "least"),
    [([600] * 2, 1), ([1, 2, 3, 4, 5, 6, 7, 8] * 30, 0.9), ([300 // rank for rank in range(1, 80)], 0.99), ([400], 1)],
)
def test_the_defaults_find_groups_of_any_size(sizes, least):
    points, truth = make_blobs(sizes, 64, cluster_std=4, random_state=7)
    assert score(truth, points) >= least


def test_digits_and_points_in_a_plane():
    assert score(*load_digits(return_X_y=True)[::-1]) > 0.8
    points, truth = make_blobs(900, centers=[[0, 0], [7, 0], [3, 7]], random_state=7)
    assert score(truth, points + 1e7, metric="euclidean") > 0.95


def test_copies_go_with_their_original_and_zero_vectors_stand_alone():
    labels = cw.ChineseWhispers().fit_predict(np.vstack([POINTS, np.zeros((2, 20)), POINTS[[5] * 40]]))
    assert adjusted_rand_score(BLOBS, labels[:120]) == 1
    assert labels[120:].tolist() == [-1, -1] + [labels[5]] * 40
    assert cw.ChineseWhispers().fit_predict(np.repeat(np.eye(3), 2, axis=0)).tolist() == [0, 0, 1, 1, 2, 2]


@pytest.mark.parametrize("settings", [{}, {"n_neighbors": 20}, {"threshold": 9}])
def test_precomputed_means_distances(settings):
    expected = cw.ChineseWhispers(metric="euclidean", **settings).fit_predict(POINTS)
    assert adjusted_rand_score(BLOBS, expected) == 1
    for distances in pairwise_distances(POINTS), KNeighborsTransformer(n_neighbors=40).fit_transform(POINTS):
        assert (cw.ChineseWhispers(metric="precomputed", **settings).fit_predict(distances) == expected).all()


def test_similarities_are_not_taken_for_distances():
    with pytest.raises(ValueError, match='metric="similarity"'):
        cw.ChineseWhispers(metric="precomputed").fit(abs(np.corrcoef(POINTS)))


@pytest.mark.parametrize("kind", [np.array, sp.csr_matrix, sp.csr_array])
@pytest.mark.parametrize("settings", [{"threshold": 0.9}, {"n_neighbors": 20}])
def test_similarities_are_masked(kind, settings):
    assert score(BLOBS, kind(np.corrcoef(POINTS)), metric="similarity", **settings) == 1


def test_explicit_settings_give_plain_chinese_whispers():
    points = np.random.default_rng(0).random((400, 5))
    near = NearestNeighbors(n_neighbors=5, metric="manhattan").fit(points).kneighbors_graph()
    labels = cw.ChineseWhispers(n_neighbors=5, metric="manhattan").fit_predict(points)
    assert (labels == cw.chinese_whispers(near.maximum(near.T), check=False).labels).all()
    assert score(BLOBS, POINTS, threshold=0.9) == score(BLOBS, POINTS, metric="manhattan") == 1


@pytest.mark.parametrize(("width", "most_for_exact", "least"), [(3, 0, 1), (21, 9999, 1), (9, 0, 0.95), (41, 0, 0.7)])
def test_neighbours_match_scikit_learns_on_any_number_of_threads(monkeypatch, width, most_for_exact, least):
    monkeypatch.setattr(neighbours, "MOST_FOR_EXACT", most_for_exact)
    points = make_blobs(2500, width, centers=25, cluster_std=2, random_state=0)[0].astype(np.float32)
    expected, _ = NearestNeighbors(n_neighbors=20).fit(points).kneighbors()
    results = []
    for threads in "13":
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        results.append(neighbours.nearest_points(points, 20))
    assert np.array_equal(*results)
    assert np.mean(results[0][1] <= expected[:, -1:] + 1e-3) >= least


@pytest.mark.parametrize("width", [2, 20])
def test_files_of_vectors_are_clustered_as_the_estimator_does(command, tmp_path, width):
    frame = pd.DataFrame(POINTS[:, :width].round(3), [f"w{number}" for number in range(120)])
    np.save(tmp_path / "array", frame.to_numpy())
    (tmp_path / "word2vec").write_text(f"120 {width}\n" + frame.to_csv(sep=" ", header=False, lineterminator=" \n"))
    frame.to_csv(tmp_path / "glove", sep=" ", header=False)
    frame.to_csv(tmp_path / "pandas")
    frame.add_prefix("x").reset_index(names="name").to_csv(tmp_path / "spreadsheet", sep=";", decimal=",")
    expected = cw.ChineseWhispers(metric="euclidean").fit_predict(frame).tolist()
    for file in tmp_path.iterdir():
        rows = [line.split("\t") for line in command("cluster", file, "--metric", "euclidean").splitlines()[1:]]
        assert [int(label) for _, label in rows] == expected, file.name
        assert rows[-1][0] == ("119" if file.suffix else "w119")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3 4\na 1 2 3 4\nb 1 2 3 4\n", "announces 3 vectors, but has 2"),
        ("a 0.1 2 3\nb 0.2 2 nan\n", "line 2: .* found 'nan'"),
        ("a 0.1 2 3\nb 0.2 2 3\nc 0.1 2\n", "line 3: .* 3 finite numbers, but found 2"),
    ],
)
def test_faulty_vectors_name_their_line(tmp_path, text, message):
    (tmp_path / "vectors").write_text(text)
    with pytest.raises(cw.InputError, match=message):
        cw.read_graph(tmp_path / "vectors")


@pytest.mark.parametrize("array", [np.eye(4), np.array([[0, 1, 5], [1, 2, 5]])])
def test_a_saved_graph_is_not_taken_for_vectors(tmp_path, array):
    np.save(tmp_path / "g.npy", array)
    with pytest.raises(cw.InputError, match="`format`"):
        cw.read_graph(tmp_path / "g.npy")
    assert len(cw.read_graph(tmp_path / "g.npy", format="npy").nodes) == len(array)
