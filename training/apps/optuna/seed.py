import optuna


def objective(trial):
    rate = trial.suggest_float("learning_rate", 0.01, 0.3, step=0.01)
    depth = trial.suggest_int("max_depth", 2, 10)
    trial.suggest_categorical("optimizer", ["adam", "sgd"])
    return round(abs(rate - 0.1) + abs(depth - 6) / 20, 3)


for seed, name in enumerate(["churn-forest", "churn-boosting", "price-model", "image-tagger", "route-planner"]):
    study = optuna.create_study(
        storage="sqlite:///studies.db", study_name=name, sampler=optuna.samplers.RandomSampler(seed)
    )
    study.set_user_attr("owner", "Maria")
    study.optimize(objective, n_trials=8)
