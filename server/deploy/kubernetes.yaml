# Manifests to start from; docs/scaling.md explains them. They need NATS with JetStream, PostgreSQL, the
# image from `make dist` in a registry of yours, and a Secret:
#
#   kubectl create secret generic glimwick \
#     --from-literal=GLIMWICK_DATABASE_URL=postgres://glimwick:PASSWORD@postgres:5432/glimwick \
#     --from-literal=GLIMWICK_NATS_URL=nats://USER:PASSWORD@nats:4222 \
#     --from-literal=GLIMWICK_ADMIN_TOKEN=A-LONG-RANDOM-TEXT
apiVersion: apps/v1
kind: Deployment
metadata:
  name: glimwick
spec:
  replicas: 3
  # One at a time, each new node up and settled before an old one hands its rooms over.
  minReadySeconds: 10
  strategy:
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  selector:
    matchLabels: { app: glimwick }
  template:
    metadata:
      labels: { app: glimwick }
    spec:
      enableServiceLinks: false # they would set variables that begin with GLIMWICK_
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 15
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app: glimwick }
      containers:
        - name: glimwick
          image: glimwick:VERSION # with your registry before it
          envFrom:
            - secretRef: { name: glimwick }
          env:
            - name: POD_IP
              valueFrom:
                fieldRef: { fieldPath: status.podIP }
            - { name: GLIMWICK_NODE_URL, value: "http://$(POD_IP):8080" }
            - { name: GLIMWICK_PUBLIC_URL, value: "https://game.example.com" }
            - { name: GLIMWICK_TRUSTED_PROXY, value: "10.0.0.0/8" } # the range of the ingress's pods
            - { name: GLIMWICK_LOG_FORMAT, value: json }
            - { name: GOMAXPROCS, value: "2" }
          ports:
            - { name: http, containerPort: 8080 }
          resources:
            # No CPU limit: throttling makes ticks late.
            requests: { cpu: "2", memory: 512Mi }
            limits: { memory: 1Gi }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 30
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
          livenessProbe:
            httpGet: { path: /readyz, port: http }
            timeoutSeconds: 6
          lifecycle:
            preStop:
              sleep: { seconds: 3 } # for the ingress to stop sending here
          securityContext:
            runAsNonRoot: true
            seccompProfile: { type: RuntimeDefault }
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: glimwick
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: glimwick }
---
apiVersion: v1
kind: Service
metadata:
  name: glimwick
spec:
  selector: { app: glimwick }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: glimwick
spec:
  tls:
    - { hosts: [game.example.com], secretName: glimwick-tls }
  rules:
    - host: game.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: glimwick, port: { name: http } }
