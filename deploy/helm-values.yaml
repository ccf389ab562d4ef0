# Values for JupyterHub's Helm chart 4.4.0, for a class too large for one machine; see docs/server.md.
# Add your image, your host name and your school's sign-in in a second file.

hub:
  config:
    JupyterHub:
      # The chart's default lets anyone in. This lets nobody in until you name an authenticator.
      authenticator_class: "null"
  # A whole lecture hall signs in at once.
  concurrentSpawnLimit: 200

singleuser:
  image:
    # Built from the Dockerfile at the top of the repository.
    name: hanoi-lab
    tag: "0.1.0"
  # The home is a volume that starts empty, so the lessons are handed out at each start.
  cmd: [with-lessons, jupyterhub-singleuser]
  defaultUrl: /lab/tree/hanoi-lessons
  startTimeout: 600
  # The guarantee holds a server and one kernel; the limit, three kernels.
  memory:
    guarantee: 700M
    limit: 2G
  cpu:
    guarantee: 0.1
    limit: 2
  storage:
    capacity: 1Gi

cull:
  enabled: true
  timeout: 3600

scheduling:
  # Spare room, so that a student does not wait for a new node. Raise it before a large class.
  podPriority:
    enabled: true
  userPlaceholder:
    enabled: true
    replicas: 30
