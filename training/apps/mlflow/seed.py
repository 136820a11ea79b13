from mlflow import MlflowClient

client = MlflowClient()
for number, name in enumerate(["Demand forecast", "Fraud detection", "Review sentiment", "Customer churn"]):
    experiment = client.create_experiment(name, artifact_location=f"mlflow-artifacts:/{number}")
for number, name in enumerate(["baseline", "forest-small", "forest-deep", "boosted-fast", "boosted-slow", "linear"]):
    run = client.create_run(experiment, run_name=name, tags={"mlflow.user": "maria", "team": "growth"}).info.run_id
    for key, value in {"max_depth": 3 + number, "learning_rate": 0.05, "solver": name.split("-")[0]}.items():
        client.log_param(run, key, value)
    for step in range(5):
        client.log_metric(run, "accuracy", round(0.7 + number * 0.02 + step * 0.01, 2), step=step)
        client.log_metric(run, "loss", round(0.9 - number * 0.05 - step * 0.08, 2), step=step)
    client.set_terminated(run, "FAILED" if number == 4 else "FINISHED")
for name in ["churn-classifier", "demand-weekly", "fraud-scorer", "sentiment-small"]:
    client.create_registered_model(name, tags={"owner": "growth"}, description="Retrained every Monday.")
    for _ in range(4):
        client.create_model_version(name, "mlflow-artifacts:/3/model", run_id=run)
    client.set_registered_model_alias(name, "champion", "3")
