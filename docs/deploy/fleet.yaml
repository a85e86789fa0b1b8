# A fleet for Agones 1.41 or later, in which each server holds many rooms. It expects the image of
# Containerfile, and a secret `game` with the key `api-key`.

apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: game
spec:
  replicas: 2
  # An update never deletes an allocated server. This tells such a server to drain and shut down.
  allocationOverflow:
    annotations:
      rulec/drain: "true"
  template:
    spec:
      ports:
        - name: default
          portPolicy: Dynamic
          containerPort: 8080
          protocol: TCP
      counters:
        rooms:
          count: 0
          capacity: 1000
      template:
        spec:
          # Kubernetes would allow 30 s, and a drain takes up to --drain-timeout.
          terminationGracePeriodSeconds: 310
          containers:
            - name: game
              image: game:1
              args: ["serve", "--agones", "--tickets-only", "--max-rooms", "1000", "--drain-timeout", "5m"]
              env:
                - name: RULEC_API_KEY
                  valueFrom:
                    secretKeyRef:
                      name: game
                      key: api-key
              resources:
                requests:
                  cpu: "1"
                  memory: 512Mi
