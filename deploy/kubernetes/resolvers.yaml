# One resolver is active, and the other stands by with a warm cache.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: resolvers
spec:
  replicas: 2
  serviceName: resolvers
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app: annotator, role: resolve}
  template:
    metadata:
      labels: {app: annotator, role: resolve}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9464"}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # they would set ANNOTATOR_* variables
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: annotator, role: resolve}
      initContainers:
        - name: topics # annotators restart until the topics exist
          image: kbp-annotator
          args: [topics, create]
          envFrom:
            - configMapRef: {name: annotator}
            - secretRef: {name: annotator-kafka, optional: true}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
      containers:
        - name: worker
          image: kbp-annotator
          args: [worker, --role=resolve]
          envFrom:
            - configMapRef: {name: annotator}
            - secretRef: {name: annotator-kafka, optional: true} # ANNOTATOR_SASL_PASSWORD and the like
          ports: [{name: metrics, containerPort: 9464}]
          startupProbe: {httpGet: {path: /healthz, port: metrics}, periodSeconds: 2, failureThreshold: 30}
          livenessProbe: {httpGet: {path: /healthz, port: metrics}, timeoutSeconds: 5}
          readinessProbe: {httpGet: {path: /readyz, port: metrics}, timeoutSeconds: 5}
          resources:
            requests: {cpu: 500m, memory: 1Gi}
            limits: {memory: 3Gi} # a batch of texts at the size limit needs room
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: cache, mountPath: /var/cache/annotator/kbp-annotator/state}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - metadata: {name: cache}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 20Gi}}
---
apiVersion: v1
kind: Service
metadata:
  name: resolvers
spec:
  clusterIP: None
  selector: {app: annotator, role: resolve}
  ports: [{name: metrics, port: 9464}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: resolvers
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: annotator, role: resolve}
